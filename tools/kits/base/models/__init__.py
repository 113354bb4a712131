from tools.kits.base.models.company import CompanyProfile
from tools.kits.base.models.document import Document, DocumentLine, Incoterm, Numbering
from tools.kits.base.models.partner import Contact, Partner
from tools.kits.base.models.product import Product

__all__ = [
    "CompanyProfile",
    "Contact",
    "Document",
    "DocumentLine",
    "Incoterm",
    "Numbering",
    "Partner",
    "Product",
]
