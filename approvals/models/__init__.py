from approvals.models.notification import Notification
from approvals.models.request import ApprovalRequest, Decision, Risk
from approvals.models.rule import Mandate, StandingRule

__all__ = ["ApprovalRequest", "Decision", "Mandate", "Notification", "Risk", "StandingRule"]
