from django.dispatch import Signal

# sender: ToolCall; call. Sent inside the transaction in which a write reaches an outcome.
call_finished = Signal()

# sender: ToolCall; call; before: its earlier `report`, which may have been passed on and is no
# longer true. Sent inside the transaction that changes it.
call_restated = Signal()

# sender: the model; ids: the records that an import created or changed, a batch at a time;
# created, changed: the records themselves. It stands in for `record_changed`, and is sent inside
# the import's transaction.
records_imported = Signal()

# sender: Restore; restore. Sent for each company, before any work goes on.
backup_restored = Signal()

# sender: Event; name, key, data, record and cause, as `events.announce` describes them.
event_happened = Signal()
