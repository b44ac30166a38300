from .rules import MutablePosition as Table
from .rules import Row

__all__ = ["Row", "Table"]
