from agents.api.runs import Runs

routes = {"runs": Runs}
