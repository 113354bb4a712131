from agents.api.advice import AdviceGiven
from agents.api.playbooks import Playbooks
from agents.api.runs import Runs
from agents.api.scorecards import Scorecards

routes = {"runs": Runs, "playbooks": Playbooks, "advice": AdviceGiven, "scorecards": Scorecards}
