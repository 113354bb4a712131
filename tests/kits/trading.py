"""Short ways to set up and look at a sale."""

import pypdfium2

from tests.shortcuts import approve, call, fresh
from tools import pipeline
from tools.models import ToolCall


def done(employee, tool, /, **arguments):
    """Make a call, approve its card if it gets one, and return its result."""
    made = call(employee, tool, **arguments)
    if made.status == ToolCall.Status.PENDING:
        approve(made.approval)
        pipeline.resume(made.pk, made.approval_id)
        made = fresh(made)
    assert made.status in (ToolCall.Status.SUCCEEDED, ToolCall.Status.DELIVERING), made.answer
    return made.result


def refusal(employee, tool, /, **arguments):
    made = call(employee, tool, **arguments)
    assert made.status == ToolCall.Status.FAILED, made.summary
    return made.answer["error"]


def line(product="Silicone sheet", quantity=100, unit_price=10, **more):
    return {"product": product, "quantity": quantity, "unit_price": unit_price, **more}


def order_of(employee, *lines, partner="China C", currency="USD", **terms):
    conditions = {"lines": list(lines) or [line()], "currency": currency, **terms}
    return done(employee, "create_order", partner=partner, conditions=conditions)["id"]


def pages_of(pdf):
    return [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(pdf)]


def attached_text(mail):
    [attachment] = mail.iter_attachments()
    assert attachment.get_content_type() == "application/pdf"
    return "\n".join(pages_of(attachment.get_content()))
