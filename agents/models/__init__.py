from agents.models.run import Plan, Run, Step

__all__ = ["Plan", "Run", "Step"]
