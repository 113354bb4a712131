"""Log lines with no secrets: plain for a terminal, or JSON that carries the run's id."""

import json
import logging
from datetime import UTC, datetime

from audit.redaction import redact
from audit.tracing import current_run


class Plain(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = f"{self.formatTime(record)} {record.levelname} {record.name}: "
        return line + redact(super().format(record))


class Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(),
            "level": record.levelname,
            "logger": record.name,
            "run": getattr(record, "run", None) or current_run.get(),
            "message": super().format(record),
        }
        return json.dumps(redact(line), ensure_ascii=False)
