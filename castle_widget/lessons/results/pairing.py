"""Which of today's steps each step of an earlier edition of the lesson has become.

Everything here is a test of equality. Where that leaves two candidates, neither is taken.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence

from .editions import Label

Evidence = Callable[[Label], Hashable]
"""What two labels must have in common. It is false for a label that has none of that."""
Pairs = dict[Label, int]
"""The index of today's step for each old one."""

_EVIDENCE: tuple[Evidence, ...] = (
    lambda label: label.kind and (label.task, label.words),
    lambda label: (label.cards or label.deals) and (label.table, label.goal),
    lambda label: label.words and (label.kind, label.words),
    lambda label: (label.cards or label.deals) and label.table,
    lambda label: frozenset(label.choices),
)
"""The surest comes first."""


def pair_steps(old: Sequence[Label], forms: Sequence[Sequence[Label]]) -> tuple[Pairs, Pairs]:
    """The pairs that something equal shows, and then those that only their place does.

    `forms` has, for each of today's steps, the labels of its earlier forms and then its own.
    """
    pairs: Pairs = {}
    today = [each[-1] for each in forms]

    def take(found: Iterable[tuple[Label, int]]) -> Pairs:
        # A step with another id is another step, however alike the two are.
        taken = {label: n for label, n in found if not label.id or today[n].id in ("", label.id)}
        pairs.update(taken)
        return taken

    def unpaired(candidates: Sequence[Sequence[Label]]) -> tuple[list[Label], list[Label]]:
        taken = set(pairs.values())
        free = (form for n, each in enumerate(candidates) if n not in taken for form in each)
        return [label for label in old if label not in pairs], list(free)

    own = [[label] for label in today]
    take(_with_equal(lambda label: label.id, *unpaired(own)))
    take(unchanged_steps(*unpaired(own)).items())
    for evidence in _EVIDENCE:
        found = dict(_with_equal(evidence, *unpaired(forms)))
        # Two old steps may each be a different earlier form of one step, which can be only one.
        take((label, n) for n, label in {n: label for label, n in found.items()}.items())
    recognised = dict(pairs)
    # Lessons of several steps with nothing in common are two lessons, however alike in length.
    has_neighbours = bool(pairs) or len(old) == 1
    return recognised, take(_in_the_same_place(old, today, pairs) if has_neighbours else ())


def unchanged_steps(old: Sequence[Label], today: Sequence[Label]) -> Pairs:
    """The steps that are just as they were. Those that no student can tell apart go in order."""
    return dict(
        _with_equal(lambda label: (label.task, label.words, label.title), old, today, in_order=True)
    )


def _with_equal(
    evidence: Evidence, old: Sequence[Label], new: Sequence[Label], *, in_order: bool = False
) -> Iterator[tuple[Label, int]]:
    groups: defaultdict[Hashable, tuple[list[Label], list[int]]] = defaultdict(lambda: ([], []))
    for label in filter(evidence, old):
        groups[evidence(label)][0].append(label)
    for label in new:
        groups[evidence(label)][1].append(label.number - 1)
    for labels, indices in groups.values():
        steps = list(dict.fromkeys(indices))
        if len(labels) == len(steps) and (in_order or len(steps) == 1):
            yield from zip(labels, steps, strict=True)


def _in_the_same_place(
    old: Sequence[Label], today: Sequence[Label], pairs: Mapping[Label, int]
) -> Iterator[tuple[Label, int]]:
    """Unpaired steps of one kind, from runs of one length that lie between the same two steps."""
    now = {today[index]: index for index in pairs.values()}
    new_runs = _runs(today, now)
    for neighbours, run in _runs([label for label in old if label.number], pairs).items():
        if len(run) == len(new_run := new_runs.get(neighbours, [])):
            for label, new in zip(run, new_run, strict=True):
                if label.kind in ("", new.kind):
                    yield label, new.number - 1


def _runs(
    labels: Sequence[Label], pairs: Mapping[Label, int]
) -> dict[tuple[int | None, int | None], list[Label]]:
    """The unpaired steps, by the paired steps before and after them. None is a lesson's end."""
    runs: dict[tuple[int | None, int | None], list[Label]] = {}
    run: list[Label] = []
    before = None
    for label in labels:
        if label in pairs:
            runs[before, pairs[label]], before, run = run, pairs[label], []
        else:
            run.append(label)
    return runs | {(before, None): run}
