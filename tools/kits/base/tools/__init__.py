from tools.kits.base.tools import partners, products, trust

__all__ = ["partners", "products", "trust"]
