"""Signing in to a company's own sending account."""

import smtplib
from contextlib import suppress

from django.core.mail.backends.smtp import EmailBackend
from django.db.models import QuerySet

from orgchart import memo
from orgchart.models.prepared import Prepared
from tools import outbound
from tools.incoming import oauth, providers
from tools.incoming.models import MailGrant, SendingAccount

# RFC 4954: what does not fit in a command's line follows the server's prompt.
MAX_INITIAL_RESPONSE = 360


def active_accounts() -> QuerySet[SendingAccount]:
    return SendingAccount.objects.filter(is_active=True)


def active_account() -> SendingAccount | None:
    return memo.once(SendingAccount, _active_accounts.first)


_active_accounts = Prepared(active_accounts)


class AccountBackend(EmailBackend):
    """Every fault is one of smtplib's, as with Django's own backend."""

    def __init__(self, account: SendingAccount) -> None:
        super().__init__(
            host=account.host,
            port=account.port,
            username=account.username,
            password="" if account.grant else account.password,
            use_ssl=account.security == account.Security.TLS,
            use_tls=account.security == account.Security.STARTTLS,
        )
        self.account = account

    def open(self) -> bool | None:
        try:
            providers.check_allowed(self.account)
            if self.connection or not (grant := self.account.grant):
                return super().open()
            with suppress(smtplib.SMTPAuthenticationError):
                return self._open_with(grant, renew=False)
            # A token can be revoked before it expires. Renewing it tells whether the grant was too.
            self.close()
            return self._open_with(grant, renew=True)
        except outbound.NotAllowed as refusal:
            raise smtplib.SMTPConnectError(554, str(refusal.message)) from refusal
        except oauth.Denied as denial:
            raise smtplib.SMTPAuthenticationError(535, str(denial.message)) from denial

    def _open_with(self, grant: MailGrant, *, renew: bool) -> bool:
        token = oauth.access_token(grant, renew=renew)
        proof = f"user={self.account.username}\1auth=Bearer {token}\1\1"
        super().open()
        assert isinstance(self.connection, smtplib.SMTP)
        self.connection.ehlo_or_helo_if_needed()
        self.connection.auth(
            "XOAUTH2",
            # Gmail explains a refusal in a second prompt, which takes an empty answer.
            lambda challenge=None: "" if challenge else proof,
            initial_response_ok=len(proof) <= MAX_INITIAL_RESPONSE,
        )
        return True
