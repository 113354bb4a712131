from django.dispatch import Signal

# Goods of `order` arrived, or the rest of it was cancelled. A receiver writes through `tool`.
order_advanced = Signal()
