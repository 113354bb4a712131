from tools.kits.customs.tools import certificates, classification, declarations, lading

__all__ = ["certificates", "classification", "declarations", "lading"]
