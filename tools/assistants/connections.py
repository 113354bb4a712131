"""Makes, renews and ends an assistant's connection. Each code and refresh token works once."""

import secrets
from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core import signing
from django.db.models import QuerySet
from django.utils import timezone

from audit import log
from orgchart import tenancy
from orgchart.access import tokens
from orgchart.models import ApiToken, Employee
from tools.assistants.models import Assistant, Connection

READ, WRITE = "tools:read", "tools:write"
REQUEST_LIFETIME = timedelta(minutes=30)
CODE_LIFETIME = timedelta(minutes=5)
ACCESS_LIFETIME = timedelta(hours=1)
SALT = "assistants.request"


@dataclass(frozen=True)
class Request:
    """What an assistant asks for. It is checked, and then travels signed through the sign-in."""

    client_id: str
    redirect_uri: str
    redirect_uri_provided_explicitly: bool
    code_challenge: str
    state: str | None
    wants_to_write: bool

    def signed(self) -> str:
        return signing.dumps(asdict(self), salt=SALT, compress=True)

    @classmethod
    def read(cls, signed: str) -> "Request":
        return cls(**signing.loads(signed, salt=SALT, max_age=REQUEST_LIFETIME))


@dataclass(frozen=True)
class Secrets:
    access: str
    refresh: str


def resource() -> str:
    return f"{settings.STAFFROOM_URL}/mcp"


def connect(person: Employee, assistant: Assistant, request: Request, *, may_write: bool) -> str:
    """Record the person's consent, and return the code that the assistant exchanges."""
    code = secrets.token_urlsafe(32)
    scopes = [READ, WRITE] if may_write and request.wants_to_write else [READ]
    with tenancy.within(person.tenant), log.atomic():
        secret = tokens.issue(person, by=person, name=assistant.name, scopes=scopes)
        Connection.objects.create(
            assistant=assistant,
            token=tokens.stored(secret),
            request=asdict(request) | {"state": None},
            hashed_code=tokens.hashed(code),
        )
    return code


def disconnect(connection: Connection, *, by: Employee | None) -> None:
    with tenancy.within(connection.tenant):
        tokens.revoke(connection.token, by=by)


def live() -> QuerySet[Connection]:
    found = Connection.objects.filter(token__in=tokens.live(timezone.now()))
    return found.select_related("tenant", "token__employee__user", "token__employee__tenant")


def with_code(code: str) -> Connection | None:
    return _find(hashed_code=tokens.hashed(code))


def with_refresh_token(secret: str) -> Connection | None:
    """Also for one that is spent, so that its return can be noticed."""
    return _find(hashed_family=tokens.hashed(_family_of(secret)))


def with_access_token(secret: str) -> Connection | None:
    return _find(hashed_access=tokens.hashed(secret))


def recognise(secret: str) -> ApiToken | None:
    """The token behind an access token that has not expired."""
    since = timezone.now() - ACCESS_LIFETIME
    connection = _find(hashed_access=tokens.hashed(secret), renewed_at__gt=since)
    return connection.token if connection else None


def exchange(code: str) -> Secrets | None:
    return _renew(with_code(code), _new_secret(), lambda stored: stored.renewed_at is None)


def refresh(secret: str) -> Secrets | None:
    return _renew(
        with_refresh_token(secret),
        _family_of(secret),
        lambda stored: stored.hashed_refresh == tokens.hashed(secret),
    )


def _renew(
    connection: Connection | None, family: str, is_unspent: Callable[[Connection], bool]
) -> Secrets | None:
    if connection is None:
        return None
    with tenancy.within(connection.tenant), log.atomic():
        stored = Connection.objects.locked().get(pk=connection.pk)
        if not is_unspent(stored):
            # Two parties hold the secret, and there is no telling which is the assistant.
            disconnect(connection, by=None)
            return None
        new = Secrets(_new_secret(), f"{family}.{secrets.token_urlsafe(32)}")
        stored.hashed_access, stored.hashed_refresh = map(tokens.hashed, (new.access, new.refresh))
        stored.hashed_family, stored.renewed_at = tokens.hashed(family), timezone.now()
        stored.save()
    return new


def _find(**lookups: Any) -> Connection | None:
    with tenancy.everywhere():
        return live().filter(**lookups).first()


def _new_secret() -> str:
    return f"stf_{secrets.token_urlsafe(32)}"


def _family_of(refresh_token: str) -> str:
    return refresh_token.partition(".")[0]
