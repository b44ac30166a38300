"""Which deals a survey covers."""

from collections.abc import Iterable, Sequence
from itertools import islice

from ..model.checks import whole_number
from ..model.deals import Deal, check_deal
from ..model.errors import CastleError, quoted

MAX_DEALS = 10_000_000


def checked_deals(deals: int | Iterable[Deal]) -> Sequence[Deal]:
    """The deals in order, each once. A number n stands for deals 1 to n."""
    if isinstance(deals, str | bytes):
        raise CastleError(f"deals is a range, a list or a count, not the text {quoted(deals)}.")
    if not isinstance(deals, Iterable):
        return range(1, whole_number("The number of deals", deals, 1, MAX_DEALS) + 1)
    listed: Sequence[Deal] = (
        deals[: MAX_DEALS + 1] if isinstance(deals, range) else list(islice(deals, MAX_DEALS + 1))
    )
    if len(listed) > MAX_DEALS:
        raise CastleError(f"A survey takes at most {MAX_DEALS:,} deals.")
    if not listed:
        raise CastleError("There are no deals to survey: give some, as in range(1, 101).")
    if isinstance(listed, range):
        check_deal(listed[0])
        check_deal(listed[-1])
        return listed
    return list(dict.fromkeys(map(check_deal, listed)))
