from tools.kits.sales.tools import follow_ups, history, quotes

__all__ = ["follow_ups", "history", "quotes"]
