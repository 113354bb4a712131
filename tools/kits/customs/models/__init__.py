from tools.kits.customs.models.declaration import Declaration, DeclarationLine
from tools.kits.customs.models.publication import Publication
from tools.kits.customs.models.rules import Certificate, Direction, HsCode, Regulation

__all__ = [
    "Certificate",
    "Declaration",
    "DeclarationLine",
    "Direction",
    "HsCode",
    "Publication",
    "Regulation",
]
