from approvals.api.cards import Approvals

routes = {"approvals": Approvals}
