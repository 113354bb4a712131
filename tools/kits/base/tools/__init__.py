from tools.kits.base.tools import partners

__all__ = ["partners"]
