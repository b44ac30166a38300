"""Wording that messages in every layer share."""


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 move", "1,200 moves"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"
