"""Lessons as pages of their own, to print or to hand back."""
