class ModelError(Exception):
    """The model cannot be used, and trying again will not help. The message is for a person."""


class Outage(ModelError):
    def __init__(self, message: str, retry_after: float = 30) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Unreadable(ModelError):
    """The endpoint answered with something that cannot be acted on."""


class BadRequest(ModelError):
    """The endpoint does not take the request in this form."""


class TimedOut(Outage):
    """The endpoint may have done the work all the same."""
