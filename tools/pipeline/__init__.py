"""The one way in which business data changes.

schema → capability → scope (`checks`) → risk (`risk`) → approval (`gate`) → execute and verify
(`execution`). `calls` takes a call through them.
"""

from tools.pipeline.calls import resume, submit, withdraw
from tools.pipeline.intent import Intent

__all__ = ["Intent", "resume", "submit", "withdraw"]
