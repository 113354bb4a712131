from tools.kits.base.tools import partners, products, rates, trust

__all__ = ["partners", "products", "rates", "trust"]
