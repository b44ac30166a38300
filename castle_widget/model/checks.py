from .errors import true_or_false, whole_number

__all__ = ["true_or_false", "whole_number"]
