"""Mail, as an effect of a tool and as a channel of the outbox."""

import mimetypes
import smtplib
import ssl
from collections.abc import Callable, Sequence
from contextlib import suppress
from email.utils import parseaddr
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend
from django.core.mail.message import sanitize_address
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from pydantic import BaseModel

from orgchart import memo
from orgchart.company import senders
from orgchart.models.prepared import Prepared
from tools.delivery.channels import NotConfigured, Refused, TryLater, channel
from tools.incoming import threads
from tools.incoming.models import Mailbox, ReceivedMail
from tools.incoming.parsing.letters import shortened
from tools.incoming.smtp import AccountBackend, active_account
from tools.models import OutboxMessage
from tools.previews import Effect

# RFC 4954: a sign-in is needed, too weak, wrong, or needs encryption.
SIGN_IN_REFUSED = (530, 534, 535, 538)

Renderer = Callable[[dict[str, Any]], bytes]
_renderers: dict[str, Renderer] = {}


def renderer(name: str) -> Callable[[Renderer], Renderer]:
    def register(render: Renderer) -> Renderer:
        _renderers[name] = render
        return render

    return register


class Attachment(BaseModel):
    """A file as the data that it is made from, so that the digest covers what it will say."""

    filename: str
    renderer: str
    data: dict[str, Any]

    def render(self) -> bytes:
        return _renderers[self.renderer](self.data)

    @property
    def content_type(self) -> str:
        return mimetypes.guess_type(self.filename)[0] or "application/octet-stream"


class Mail(BaseModel):
    to: list[str]
    cc: list[str] = []
    subject: str
    body: str
    attachments: list[Attachment] = []
    sender: str = ""
    reply_to: str = ""
    # The record that it is about, as "app.model:id", for matching a reply.
    about: str = ""

    def effect(self) -> Effect:
        """With the sender that it will leave from, for the approver to see."""
        payload = self.model_dump(mode="json")
        if account := active_account():
            payload["sender"] = account.from_header(self.sender)
        return Effect(channel="mail", recipients=[*self.to, *self.cc], payload=payload)


def compose(message: OutboxMessage) -> EmailMessage:
    mail = Mail(**message.payload)
    return EmailMessage(
        subject=" ".join(mail.subject.split()),
        body=mail.body,
        from_email=_sender_of(message),
        to=mail.to,
        cc=mail.cc,
        reply_to=[mail.reply_to] if mail.reply_to else None,
        attachments=[(a.filename, a.render(), a.content_type) for a in mail.attachments],
        headers=_headers(message),
    )


def _sender_of(message: OutboxMessage) -> str:
    wanted, account = message.payload.get("sender", ""), active_account()
    return account.from_header(wanted) if account else wanted or senders.of_installation()


def _message_id(message: OutboxMessage) -> str:
    sender = message.payload.get("sender") or _sender_of(message)
    return f"<{message.pk}@{parseaddr(sender)[1].rpartition('@')[2]}>"


def _headers(message: OutboxMessage) -> dict[str, str]:
    headers, parent = {"Message-ID": _message_id(message)}, threads.parent_of(message)
    if references := _references(parent):
        headers |= {"In-Reply-To": references[-1], "References": " ".join(shortened(references))}
    if message.call.rule_id or message.call.mandate_id:  # RFC 3834, so that no robot answers it.
        is_answer = isinstance(parent, ReceivedMail)
        headers["Auto-Submitted"] = "auto-replied" if is_answer else "auto-generated"
        headers["X-Auto-Response-Suppress"] = "OOF, AutoReply"  # Exchange heeds only this.
    return headers


def _references(parent: ReceivedMail | OutboxMessage | None) -> list[str]:
    if isinstance(parent, OutboxMessage):
        return [*_references(threads.parent_of(parent)), _message_id(parent)]
    return list(filter(None, [*parent.references, parent.message_id])) if parent else []


@channel("mail")
def send(message: OutboxMessage) -> None:
    with memo.keeping():  # The mail leaves through the account that its headers name.
        account = active_account()
        if not (account or settings.EMAIL_URL):
            raise NotConfigured(_("No mail server is set up (EMAIL_URL)."))
        try:
            email = compose(message)
            sender, *recipients = (
                sanitize_address(address, "utf-8")
                for address in (email.from_email, *email.recipients())
            )
            content = email.message().as_bytes(linesep="\r\n")
        except Exception as error:  # Whatever went wrong, nothing has left yet.
            raise Refused(_("The mail could not be put together: %s") % error) from error
    if account:
        backend: EmailBackend = AccountBackend(account)
        envelope_senders = [account.address]
    else:
        backend = EmailBackend()
        envelope_senders = _envelope_senders(parseaddr(sender)[1], email.reply_to)
    try:
        _hand_over(_open_envelope(backend, envelope_senders, recipients), content)
    finally:
        with suppress(OSError):  # The outcome is known by now, however the goodbye goes.
            backend.close()


def _envelope_senders(sender: str, reply_to: Sequence[str]) -> list[str]:
    """Bounces go to the envelope's sender, so the mailbox that Staffroom reads comes first.

    Only within the sender's domain: SPF and DMARC would fail for another.
    """
    if not (mailbox := _active_mailboxes.first()):
        return [sender]
    read = mailbox.username if "@" in mailbox.username else next(iter(reply_to), "")
    is_aligned = read.rpartition("@")[2].lower() == sender.rpartition("@")[2].lower()
    return list(dict.fromkeys([read, sender])) if is_aligned and read.isascii() else [sender]


@Prepared
def _active_mailboxes() -> QuerySet[Mailbox]:
    return Mailbox.objects.filter(is_active=True)


def _open_envelope(
    backend: EmailBackend, envelope_senders: list[str], recipients: list[str]
) -> smtplib.SMTP:
    """Name every recipient first, so that a mail reaches all of them or none."""
    try:
        smtp = _connect(backend)
        for sender in envelope_senders[:-1]:
            with suppress(Refused):  # Many servers take only their account's own address.
                return _address(smtp, sender, recipients)
            smtp.rset()
        return _address(smtp, envelope_senders[-1], recipients)
    except OSError as error:
        raise TryLater(_("The mail server cannot be reached: %s") % error) from error


def _connect(backend: EmailBackend) -> smtplib.SMTP:
    """A fault that only a change of settings mends is not tried again."""
    try:
        backend.open()
        assert backend.connection is not None
        backend.connection.ehlo_or_helo_if_needed()
    except smtplib.SMTPResponseException as error:
        reply = _reply(error.smtp_code, error.smtp_error)
        if error.smtp_code < 500:
            raise TryLater(_("The mail server answered: %s") % reply) from error
        raise _sign_in_refused(reply) from error
    except (smtplib.SMTPNotSupportedError, ssl.SSLCertVerificationError, UnicodeError) as error:
        raise NotConfigured(_("The settings do not fit the mail server: %s") % error) from error
    return backend.connection


def _address(smtp: smtplib.SMTP, sender: str, recipients: list[str]) -> smtplib.SMTP:
    _expect(smtp.mail(sender))
    for recipient in recipients:
        _expect(smtp.rcpt(recipient))
    return smtp


def _sign_in_refused(reply: str) -> NotConfigured:
    if account := active_account():
        text = _("The mail server refused the sending account %(account)s: %(reply)s")
        return NotConfigured(text % {"account": account, "reply": reply})
    return NotConfigured(_("The mail server refused the sign-in of EMAIL_URL: %s") % reply)


def _reply(code: int, text: bytes | str) -> str:
    return f"{code} {text.decode(errors='replace') if isinstance(text, bytes) else text}"


def _hand_over(smtp: smtplib.SMTP, content: bytes) -> None:
    try:
        _expect(smtp.data(content))
    except smtplib.SMTPDataError as error:
        _expect((error.smtp_code, error.smtp_error))
        raise


def _expect(reply: tuple[int, bytes | str]) -> None:
    code, text = reply
    answer = _("The mail server answered: %s") % _reply(code, text)
    if code in SIGN_IN_REFUSED:
        raise _sign_in_refused(_reply(code, text))
    if 400 <= code < 500:
        raise TryLater(answer)
    if code >= 500:
        raise Refused(answer)
    if not 200 <= code < 300:
        raise smtplib.SMTPResponseException(code, text)
