"""A real OpenID Connect provider on loopback."""

from contextlib import contextmanager
from importlib.metadata import version
from operator import attrgetter

import httpx2
import pytest
from authlib.integrations.flask_oauth2.requests import FlaskOAuth2Request
from oidc_provider_mock import _app, run_server_in_thread


@contextmanager
def running_provider():
    with (
        pytest.MonkeyPatch.context() as patch,
        run_server_in_thread(require_nonce=True) as server,
        httpx2.Client(base_url=f"http://localhost:{server.server_port}", timeout=60) as client,
    ):
        patch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
        if version("oidc-provider-mock").startswith("0.3."):
            bring_up_to_date(patch)
        yield client


def bring_up_to_date(patch):
    """Its last release for Python 3.11 uses names that Authlib's server side has since dropped."""
    for name in ("data", "redirect_uri"):
        moved = property(attrgetter(f"payload.{name}"))
        patch.setattr(FlaskOAuth2Request, name, moved, raising=False)
    for name, method in {
        "get_client_claims": lambda self, client: {"iss": self.get_jwt_config(None)["iss"]},
        "resolve_client_private_key": lambda self, client: self.get_jwt_config(None)["key"],
    }.items():
        patch.setattr(_app.OpenIDCode, name, method)
