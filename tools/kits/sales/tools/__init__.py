from tools.kits.sales.tools import quotes

__all__ = ["quotes"]
