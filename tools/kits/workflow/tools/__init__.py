from tools.kits.workflow.tools import approvals, knowledge, mail, tables, tasks

__all__ = ["approvals", "knowledge", "mail", "tables", "tasks"]
