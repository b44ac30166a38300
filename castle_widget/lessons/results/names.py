"""The one rule for when two names are one student's."""

from __future__ import annotations

import unicodedata


def name_key(name: str) -> str:
    """What two spellings of a name have in common.

    Case, the amount of space between words, the way an accent is encoded and invisible characters
    make no difference. Accents themselves do.
    """
    plain = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    visible = "".join(each for each in plain if unicodedata.category(each) != "Cf")
    return " ".join(visible.replace("’", "'").split())


def same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)
