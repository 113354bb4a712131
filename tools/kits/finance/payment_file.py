"""A released payment as a CSV file, for a bank's bulk transfer upload."""

import csv
import io

from tools.kits.finance.models import SupplierPayment

FORMULA_STARTS = tuple("=+-@＝＋－＠")


def _as_text(cell: str) -> str:
    cell = " ".join(cell.split())
    return f"'{cell}" if cell.startswith(FORMULA_STARTS) else cell


def render(payment: SupplierPayment) -> bytes:
    """The same at every download: it holds what was approved, not what is on file now."""
    row = {
        "payment_id": payment.number,
        "date": payment.date.isoformat(),
        "beneficiary": payment.account_holder,
        "bank": payment.bank_name,
        "swift_code": payment.swift_code,
        "account_number": payment.account_number,
        "amount": str(payment.money.amount),
        "currency": payment.currency,
        "reference": payment.bill.reference if payment.bill else str(payment.order),
    }
    text = io.StringIO()
    # Every cell is quoted, so that a semicolon in one cannot start another.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows([row, map(_as_text, row.values())])
    return text.getvalue().encode("utf-8-sig")
