from tools.kits.workflow.tools import mail

__all__ = ["mail"]
