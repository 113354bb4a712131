from tools.kits.logistics.tools import (
    bids,
    delivery_orders,
    dispatch,
    forwarders,
    freight,
    tracking,
)

__all__ = ["bids", "delivery_orders", "dispatch", "forwarders", "freight", "tracking"]
