from tools.kits.base.models.document import Document, DocumentLine, Incoterm, Numbering
from tools.kits.base.models.partner import Partner
from tools.kits.base.models.product import Product

__all__ = ["Document", "DocumentLine", "Incoterm", "Numbering", "Partner", "Product"]
