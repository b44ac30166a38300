from .files import write_atomically

__all__ = ["write_atomically"]
