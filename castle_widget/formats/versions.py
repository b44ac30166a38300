"""The version that every stored format carries."""

from ..model.errors import NotationError, quoted


def check_version(found: object, newest: int, what: str) -> None:
    """Refuse a version that is not from 1 to `newest`. `what` is a noun, such as "saved game"."""
    if type(found) is not int or found < 1:
        raise NotationError(f'This {what} is damaged: its "version" is {quoted(found)}.')
    if found > newest:
        raise NotationError(
            f"This {what} is in a newer format (version {quoted(found)}; this release reads "
            f"version {newest}). Upgrade castle-widget to open it."
        )
