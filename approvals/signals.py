from django.dispatch import Signal

# sender: ApprovalRequest; request. Sent inside the transaction that approves or rejects it.
approval_decided = Signal()

# sender: ApprovalRequest; request; by; replaced: the arguments before. Sent inside the transaction.
approval_edited = Signal()
