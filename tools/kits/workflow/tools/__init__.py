from tools.kits.workflow.tools import approvals, mail, tables, tasks

__all__ = ["approvals", "mail", "tables", "tasks"]
