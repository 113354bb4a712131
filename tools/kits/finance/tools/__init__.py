from tools.kits.finance.tools import credit_notes, invoices, payment_status, receipts, receivables

__all__ = ["credit_notes", "invoices", "payment_status", "receipts", "receivables"]
