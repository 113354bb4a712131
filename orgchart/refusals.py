"""How a service says no, and how to tell the person why."""

from django.core.exceptions import PermissionDenied, ValidationError

REFUSALS = (PermissionDenied, ValidationError)


def reasons(refusal: PermissionDenied | ValidationError) -> list[str]:
    return refusal.messages if isinstance(refusal, ValidationError) else [str(refusal)]
