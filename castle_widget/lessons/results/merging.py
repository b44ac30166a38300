"""Joining the work of two views that save to one results file, so that neither loses any."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from .results_file import MAX_SPELLINGS, Saved, Slot, StepWork

AllWork = Mapping[Slot, StepWork]


def merged(base: AllWork | None, mine: Saved, theirs: Saved | None) -> Saved:
    """What a file should hold once this view's results have joined it."""
    theirs = theirs or mine._replace(work={})
    work = merged_work(base, mine.work, theirs.work)
    # An edition is kept if it has work in it. So is today's, which is the last of mine.
    wanted = {key for (key, _), each in work.items() if each != StepWork()}
    wanted.add(mine.editions[-1].key)
    editions = {each.key: each for each in (*theirs.editions, *mine.editions) if each.key in wanted}
    return mine._replace(
        student=mine.student or theirs.student,
        spellings=tuple(dict.fromkeys([*theirs.spellings, *mine.spellings]))[:MAX_SPELLINGS],
        editions=tuple(editions.values()),
        work=work,
    )


def merged_work(base: AllWork | None, mine: AllWork, theirs: AllWork) -> dict[Slot, StepWork]:
    """This view's work together with the file's. `base` is what they last had in common."""
    joined = dict(theirs)
    for slot, work in mine.items():
        common = None if base is None else base.get(slot, StepWork())
        joined[slot] = _merged_step(common, work, joined[slot]) if slot in joined else work
    return joined


def _merged_step(base: StepWork | None, mine: StepWork, theirs: StepWork) -> StepWork:
    may_be_copies = base is None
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
    elif new and not may_be_copies and attempts[-1] != mine.attempts[-1]:
        # The student has come back to an earlier answer, and in a students' copy the last counts.
        attempts.append(mine.attempts[-1])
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
