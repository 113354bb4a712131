"""Mail, as an effect of a tool and as a channel of the outbox."""

import mimetypes
import smtplib
from collections.abc import Callable
from contextlib import suppress
from email.utils import parseaddr
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend
from django.core.mail.message import sanitize_address
from django.utils.translation import gettext as _
from pydantic import BaseModel

from tools.channels import NotConfigured, Refused, TryLater, channel
from tools.models import OutboxMessage
from tools.previews import Effect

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
        return Effect(
            channel="mail", recipients=[*self.to, *self.cc], payload=self.model_dump(mode="json")
        )


def compose(message: OutboxMessage) -> EmailMessage:
    mail = Mail(**message.payload)
    sender = mail.sender or settings.DEFAULT_FROM_EMAIL
    return EmailMessage(
        subject=" ".join(mail.subject.split()),
        body=mail.body,
        from_email=sender,
        to=mail.to,
        cc=mail.cc,
        reply_to=[mail.reply_to] if mail.reply_to else None,
        attachments=[(a.filename, a.render(), a.content_type) for a in mail.attachments],
        headers={"Message-ID": f"<{message.pk}@{parseaddr(sender)[1].rpartition('@')[2]}>"},
    )


@channel("mail")
def send(message: OutboxMessage) -> None:
    if not settings.EMAIL_URL:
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
    backend = EmailBackend()
    try:
        _hand_over(_open_envelope(backend, sender, recipients), content)
    finally:
        with suppress(OSError):  # The outcome is known by now, however the goodbye goes.
            backend.close()


def _open_envelope(backend: EmailBackend, sender: str, recipients: list[str]) -> smtplib.SMTP:
    """Name every recipient first, so that a mail reaches all of them or none."""
    try:
        backend.open()
        smtp = backend.connection
        assert smtp is not None
        smtp.ehlo_or_helo_if_needed()
        _expect(smtp.mail(sender))
        for recipient in recipients:
            _expect(smtp.rcpt(recipient))
    except OSError as error:
        raise TryLater(_("The mail server cannot be reached: %s") % error) from error
    return smtp


def _hand_over(smtp: smtplib.SMTP, content: bytes) -> None:
    try:
        _expect(smtp.data(content))
    except smtplib.SMTPDataError as error:
        _expect((error.smtp_code, str(error.smtp_error).encode()))
        raise


def _expect(reply: tuple[int, bytes]) -> None:
    code, text = reply
    answer = _("The mail server answered: %s") % f"{code} {text.decode(errors='replace')}"
    if 400 <= code < 500:
        raise TryLater(answer)
    if code >= 500:
        raise Refused(answer)
    if not 200 <= code < 300:
        raise smtplib.SMTPResponseException(code, text)
