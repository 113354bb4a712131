from tools.kits.production.tools import stock_levels, stores, work_orders

__all__ = ["stock_levels", "stores", "work_orders"]
