from agents.api.advice import AdviceGiven
from agents.api.runs import Runs

routes = {"runs": Runs, "advice": AdviceGiven}
