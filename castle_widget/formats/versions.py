from .json_text import check_version

__all__ = ["check_version"]
