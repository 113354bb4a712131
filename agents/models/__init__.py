from agents.models.model_call import ModelCall
from agents.models.run import Plan, Run, Step

__all__ = ["ModelCall", "Plan", "Run", "Step"]
