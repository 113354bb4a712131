from tools.kits.base.tools import partners, rates

__all__ = ["partners", "rates"]
