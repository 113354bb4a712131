from approvals.api.cards import Approvals
from approvals.api.notifications import Notifications
from approvals.api.rules import Mandates, Rules

routes = {
    "approvals": Approvals,
    "rules": Rules,
    "mandates": Mandates,
    "notifications": Notifications,
}
