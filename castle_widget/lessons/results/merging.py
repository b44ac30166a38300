"""Joining the work of two views that save to one results file, so that neither loses any."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from .results_file import Saved, Slot, StepWork


def merged_work(
    base: Saved | None, mine: Mapping[Slot, StepWork], theirs: Saved | None
) -> dict[Slot, StepWork]:
    """This view's work together with the file's. `base` is what they last had in common."""
    merged = dict(theirs.work if theirs else {})
    for slot, work in mine.items():
        common = base.work.get(slot, StepWork()) if base else None
        merged[slot] = _merged_step(common, work, merged[slot]) if slot in merged else work
    return merged


def _merged_step(base: StepWork | None, mine: StepWork, theirs: StepWork) -> StepWork:
    if base is None:
        # The two may be copies of each other, so undos are not added up.
        base = StepWork(undos=min(mine.undos, theirs.undos))
    # A view changes only the attempt that it has under way, and otherwise adds at the end.
    attempts = list(theirs.attempts)
    for gone in _without(base.attempts, mine.attempts):
        attempts = without_last(attempts, gone)
    new = _without(mine.attempts, base.attempts)
    attempts += _without(new, _without(theirs.attempts, base.attempts))
    if len(theirs.attempts) < len(base.attempts):
        # The file has been put back to an older copy, or begun again.
        attempts = [*mine.attempts, *_without(attempts, mine.attempts)]
    moved_on = (mine.attempts, mine.ply) != (base.attempts, base.ply)
    hints = theirs.hints + len(mine.seen - theirs.seen)
    return StepWork(
        tuple(attempts),
        max(hints, mine.hints),
        max(mine.undos, theirs.undos + mine.undos - base.undos),
        mine.read or theirs.read,
        mine.ply if moved_on and tuple(attempts[-1:]) == mine.attempts[-1:] else theirs.ply,
        mine.seen | theirs.seen,
    )


def _without(attempts: Sequence[str], others: Sequence[str]) -> list[str]:
    """The attempts, less one of them for each of the others that is the same."""
    left = list(attempts)
    for other in others:
        if other in left:
            left.remove(other)
    return left


def without_last(attempts: Sequence[str], unwanted: str | None) -> list[str]:
    return _without(attempts[::-1], [] if unwanted is None else [unwanted])[::-1]
