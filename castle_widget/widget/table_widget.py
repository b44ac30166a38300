from .base import BaseBoard

TableWidget = BaseBoard
