from tools.kits.finance.models.invoice import Allocation, CreditNote, Invoice, InvoiceLine, Receipt

__all__ = ["Allocation", "CreditNote", "Invoice", "InvoiceLine", "Receipt"]
