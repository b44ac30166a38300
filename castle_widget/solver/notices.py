from .solve import Notices

__all__ = ["Notices"]
