from agents.models.advice import Advice
from agents.models.model_call import ModelCall
from agents.models.run import Plan, Run, Step

__all__ = ["Advice", "ModelCall", "Plan", "Run", "Step"]
