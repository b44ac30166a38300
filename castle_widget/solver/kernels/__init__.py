"""The search itself, in the part of Python that Numba compiles.

Nothing here imports Numba or NumPy. The same functions run compiled on NumPy arrays and
interpreted on the standard library's, so every value is an integer that fits in 63 bits.
"""
