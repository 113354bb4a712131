from tools.kits.documents.tools import scans

__all__ = ["scans"]
