from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from tools.answers import Result
from tools.definition import Arguments, SendTool
from tools.fields import Addresses, Line, Text
from tools.kits.base.models import CompanyProfile
from tools.mail import Mail
from tools.previews import Preview
from tools.registry import register


class SendMailArguments(Arguments):
    to: Addresses = Field(min_length=1)
    subject: Line = Field(min_length=1)
    body: Text = Field(min_length=1)
    cc: Addresses = []


@register
class SendMail(SendTool[SendMailArguments]):
    """Send a plain mail. Quotes, orders and invoices go out through their own tools."""

    name = "send_mail"
    title = gettext_lazy("Send a mail")

    def preview(self, args: SendMailArguments) -> Preview:
        company = CompanyProfile.current()
        mail = Mail(**args.model_dump(), sender=company.from_header, reply_to=company.reply_to)
        return Preview(
            summary=_("Mail “%(subject)s” to %(to)s")
            % {"subject": args.subject, "to": ", ".join(args.to)},
            effects=[mail.effect()],
            has_free_text=True,
        )

    def execute(self, args: SendMailArguments) -> Result:
        return Result(
            summary=_("Wrote the mail “%s”.") % args.subject,
            value={"to": args.to, "subject": args.subject},
        )
