from agents.api.advice import AdviceGiven
from agents.api.runs import Runs
from agents.api.scorecards import Scorecards

routes = {"runs": Runs, "advice": AdviceGiven, "scorecards": Scorecards}
