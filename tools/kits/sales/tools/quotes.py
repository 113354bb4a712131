from datetime import date
from typing import Any

from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from pydantic import Field

from tools.answers import Evidence, Result, Table
from tools.definition import Arguments, Commits, ReadTool, SendTool, Tool
from tools.errors import NeedsValue, ToolError
from tools.fields import Addresses, Line
from tools.kits.base.models import Partner
from tools.kits.base.terms import TermChanges, Terms
from tools.kits.sales.models import Quote, QuoteLine
from tools.mail import Mail
from tools.previews import Preview, facts
from tools.references import Ref
from tools.registry import register


def describe(quote: Quote) -> dict[str, Any]:
    return {
        "id": str(quote.pk),
        "number": quote.number,
        "status": quote.status,
        "date": quote.date.isoformat(),
        "partner": str(quote.partner_id),
        "partner_name": quote.partner.name,
        **Terms.of(quote).as_json(),
    }


class SearchQuotesArguments(Arguments):
    partner: Ref[Partner] | None = None
    product_category: Line = ""
    date_from: date | None = None
    date_to: date | None = None
    status: Quote.Status | None = None
    limit: int = Field(10, ge=1, le=200)


@register
class SearchQuotes(ReadTool[SearchQuotesArguments]):
    """List quotes with their lines and terms, newest first."""

    name = "search_quotes"
    title = gettext_lazy("Search quotes")

    def execute(self, args: SearchQuotesArguments) -> Result:
        wanted = {
            "partner": args.partner,
            "date__gte": args.date_from,
            "date__lte": args.date_to,
            "status": args.status,
        }
        quotes = self.find(Quote).filter(**{key: value for key, value in wanted.items() if value})
        if args.product_category:
            lines = QuoteLine.objects.filter(product__category__icontains=args.product_category)
            quotes = quotes.filter(pk__in=lines.values("document"))
        found = list(
            quotes.select_related("partner").prefetch_related("lines__product")[: args.limit]
        )
        return Result(
            summary=ngettext("Found %s quote.", "Found %s quotes.", len(found)) % len(found),
            value=[describe(quote) for quote in found],
            table=Table(
                columns=[_("Quote"), _("Date"), _("Partner"), _("Status"), _("Total")],
                rows=[
                    [q.number, str(q.date), q.partner.name, q.get_status_display(), str(q.amount)]
                    for q in found
                ],
            ),
            records=found,
        )


class ExtractConditionsArguments(Arguments):
    quote: Ref[Quote]


@register
class ExtractConditions(ReadTool[ExtractConditionsArguments]):
    """Take the lines, prices, delivery and payment terms of a quote, to use them again."""

    name = "extract_conditions"
    title = gettext_lazy("Take a quote's terms")
    transforms = True

    def execute(self, args: ExtractConditionsArguments) -> Result:
        quote, terms = args.quote, Terms.of(args.quote)
        source = _(
            "The terms are those of quote %(quote)s to %(partner)s, of %(date)s: %(total)s."
        ) % {
            "quote": quote,
            "partner": quote.partner,
            "date": quote.date,
            "total": terms.total,
        }
        return Result(
            summary=source,
            value=terms.as_json(),
            table=terms.table(),
            records=[quote],
            evidence=[Evidence.of(quote, source)],
        )


class CreateQuoteArguments(Arguments):
    conditions: Terms
    partner: Ref[Partner]
    changes: TermChanges = TermChanges()


@register
class CreateQuoteDocument(Tool[CreateQuoteArguments]):
    """Draft a quote for a customer on the given conditions. Nothing is sent."""

    name = "create_quote_document"
    title = gettext_lazy("Draft a quote")
    commits = Commits.NOTHING

    def preview(self, args: CreateQuoteArguments) -> Preview:
        if not args.partner.is_customer:
            raise ToolError(_("%s is not a customer.") % args.partner)
        terms = args.changes.applied_to(args.conditions)
        return Preview(
            summary=_("Draft a quote of %(total)s for %(partner)s")
            % {"total": terms.total, "partner": args.partner},
            amount=terms.total,
            counterparty=args.partner.as_counterparty(),
            table=terms.table(),
            facts=terms.facts(),
        )

    def execute(self, args: CreateQuoteArguments) -> Result:
        quote, terms = Quote(partner=args.partner), args.changes.applied_to(args.conditions)
        terms.write_to(quote, self)
        return Result(
            summary=_("Drafted quote %(quote)s for %(partner)s: %(total)s.")
            % {"quote": quote, "partner": quote.partner, "total": quote.amount},
            value=describe(quote),
            table=terms.table(),
            records=[quote],
        )


class SendQuoteArguments(Arguments):
    quote: Ref[Quote]
    to: Addresses = Field([], description="Leave out to use the customer's address on file.")
    changes: TermChanges = TermChanges()


@register
class SendQuote(SendTool[SendQuoteArguments]):
    """Mail a drafted quote to its customer, as a PDF."""

    name = "send_quote"
    title = gettext_lazy("Send a quote")

    def preview(self, args: SendQuoteArguments) -> Preview:
        quote, partner = args.quote, args.quote.partner
        if quote.status != Quote.Status.DRAFT:
            raise ToolError(_("Quote %s has already been sent.") % quote)
        if not (args.to or partner.email):
            question = _("%s has no mail address on file. Where should the quote go?") % partner
            raise NeedsValue(question, argument="to", expects="email")
        terms = args.changes.applied_to(Terms.of(quote))
        with translation.override(partner.language):
            mail = Mail(
                to=args.to or [partner.email],
                subject=_("Quotation %s") % quote,
                body=_("Please find our quotation for %s attached.") % terms.total,
            )
        return Preview(
            summary=_("Send quote %(quote)s of %(total)s to %(partner)s")
            % {"quote": quote, "total": terms.total, "partner": partner},
            amount=terms.total,
            counterparty=partner.as_counterparty(),
            table=terms.table(),
            facts=[*facts({_("Customer"): partner}), *terms.facts()],
            effects=[mail.effect()],
        )

    def execute(self, args: SendQuoteArguments) -> Result:
        quote = args.quote
        quote.status, quote.sent_at = Quote.Status.SENT, timezone.now()
        args.changes.applied_to(Terms.of(quote)).write_to(quote, self)
        return Result(
            summary=_("Issued quote %(quote)s of %(total)s to %(partner)s.")
            % {"quote": quote, "total": quote.amount, "partner": quote.partner},
            value=describe(quote),
            records=[quote],
        )
