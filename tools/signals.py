from django.dispatch import Signal

# sender: ToolCall; call. Sent inside the transaction in which a write reaches an outcome.
call_finished = Signal()
