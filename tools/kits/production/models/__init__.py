from tools.kits.production.models.stock import StockMovement
from tools.kits.production.models.store import Repair, Training
from tools.kits.production.models.work_order import WorkOrder

__all__ = ["Repair", "StockMovement", "Training", "WorkOrder"]
