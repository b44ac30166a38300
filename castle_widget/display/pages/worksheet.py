"""A lesson on paper: a worksheet, and a separate answer key. Each is one self-contained page."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from string import ascii_uppercase

from ...coach.narration import listed
from ...formats.files import FilePath, as_path, refuse_other_kind, write_atomically
from ...lessons.checks import MAX_TITLE, checked_text, step_name
from ...lessons.exercise import Exercise
from ...lessons.lesson import Lesson
from ...lessons.parts import Part, Words
from ...lessons.results import progress_of
from ...lessons.step import Step, exercise_of
from ...model.cards import Card
from ...model.errors import CastleError, prefixed, quoted
from ...model.moves import Move, Pile
from ...model.position import Position
from ...model.rule_sentences import rule_sentences
from ...model.variants import Variant, row_word
from ..blocks import image, page
from ..elements import Content, Markup, tag
from ..svg.position import position_svg
from ..variables import variable_for
from .parts import TEXT_STYLE, parts_html

_PAPER = "@page { margin: 16mm }"
"""The worksheets and keys of every release hold this, and are known by it before being replaced."""
_STYLE = """
body { max-width: 180mm; margin: 2em auto; padding: 0 12px; color: #111; background: #fff;
  font: 11pt/1.4 Georgia, serif; overflow-wrap: anywhere }
@media print { body { margin: 0 auto; padding: 0 } }
h1 { margin: 0 0 .5em; font-size: 20pt }
h2 { margin: 1.2em 0 0; font-size: 14pt; break-after: avoid }
h3 { margin: 0; font-size: 12pt }
section { display: flow-root; padding: .8em 0; border-top: 1px solid #bbb; break-inside: avoid }
h2 + section { margin-top: .3em }
img { float: right; max-width: 50% !important; max-height: 62mm; object-fit: contain;
  margin: 0 0 0 1em !important }
.wide img { float: none; display: block; max-width: 80% !important; max-height: none;
  margin: .5em auto !important }
.rules, .note, .aside { color: #444; font-size: 9.5pt }
h3 small { margin-left: .6em; color: #444; font-weight: normal; white-space: nowrap }
code { font: 9.5pt/1.35 Menlo, Consolas, monospace }
pre { display: flow-root; margin: .5em 0; padding: .4em .6em; border: 1px solid #bbb;
  white-space: pre-wrap }
.line { display: flow-root; height: 2em; border-bottom: 1px solid #777 }
.line:last-child { margin-bottom: 1em }
"""


def worksheet(
    lesson: Lesson, path: FilePath, *, key: FilePath | None = None, student: str | None = None
) -> None:
    """Write a lesson as an HTML page to print and, if asked, its answers as another.

    Args:
        lesson: The lesson to print.
        path: The file for the worksheet.
        key: A file for the answer key, which is otherwise not written.
        student: The name to print on both pages. By default it is `lesson.results.student`, or
            the name that seeded a set of `puzzles`. With none, the worksheet has a line for it.

    Raises:
        CastleError: A file cannot be written, a file of another kind is there, or the key is wanted
            and a step has no answer.
    """
    if not isinstance(lesson, Lesson):
        raise CastleError(f"A Lesson is needed, not {quoted(lesson)}.")
    # A seed in words is taken for a name. A number may be a student's, or the whole class's.
    seed = progress_of(lesson.results).seed.strip()
    title = f"{lesson.title}, seed {seed}" if seed.isdigit() else lesson.title
    owner = lesson.results.student or ("" if seed.isdigit() else seed)
    name = owner if student is None else checked_text("student", student, MAX_TITLE)
    pages = {as_path(path).resolve(): _sheet(lesson, title, name)}
    if key is not None:
        if as_path(key).resolve() in pages:
            raise CastleError("The answer key needs a file of its own.")
        pages[as_path(key).resolve()] = _key(lesson, title, name)
    for place in pages:
        refuse_other_kind(place, "a worksheet or its key", lambda text: _PAPER in text)
    for place, html in pages.items():
        write_atomically(place, html)


def _page(title: str, student: str, *content: Content) -> str:
    # A browser prints this title at the head of every sheet, so loose sheets can be told apart.
    full_title = f"{title} ({student})" if student else title
    return page(full_title, tag("h1", title), content, style=_PAPER + TEXT_STYLE + _STYLE)


def _sheet(lesson: Lesson, title: str, student: str) -> str:
    total = sum(step.points for step in lesson.steps if exercise_of(step))
    played = (s for s in lesson.steps if (exercise := exercise_of(s)) and exercise.takes_moves)
    score = f" Points: _____ of {total:g}" if _has_points(lesson) else None
    return _page(
        title,
        student,
        tag(
            "p",
            "Name: ",
            tag("strong", student) if student else "_" * 30,
            "\u2003Date: ",
            "_" * 14,
            score,
        ),
        _rules([step.variant for step in lesson.steps if step.variant]),
        _notation([step.variant for step in played if step.variant]),
        _sections(lesson, answers=False),
    )


def _key(lesson: Lesson, title: str, student: str) -> str:
    whose = tag("p", "For the worksheet of ", tag("strong", student), ".") if student else None
    return _page(f"{title}: answer key", student, whose, _sections(lesson, answers=True))


def _has_points(lesson: Lesson) -> bool:
    """Whether the teacher gave any exercise points of its own.

    Where every exercise counts 1, printing that would only be clutter.
    """
    return any(exercise_of(step) and step.points != 1 for step in lesson.steps)


def _rules(variants: Sequence[Variant]) -> Iterator[Markup]:
    """A paragraph of rules for each game, or only its differences from an earlier one."""
    sizes: dict[Variant, set[Variant]] = {}
    for variant in variants:
        usual = Variant.named(variant.name)
        full_size = variant.replace(rows=usual.rows, top_rank=usual.top_rank)
        sizes.setdefault(full_size, set()).add(variant)
    whole: dict[str, Variant] = {}
    for full_size, used in sizes.items():
        game = next(iter(used)) if len(used) == 1 else full_size
        sentences = list(rule_sentences(game))
        if like := whole.get(game.table):
            told = rule_sentences(like)
            differences = [sentence for sentence in sentences if sentence not in told]
            sentences = [f"As {like}, except for this.", *differences]
        elif not game.free_cells:
            # Later games are described by the sentences that this one lacks. That cannot say that a
            # free cell has gone, so a game with free cells is never the one to compare with.
            whole[game.table] = game
        yield tag("p", tag("strong", f"{game}. "), " ".join(sentences), class_="note")
    if any(len(used) > 1 for used in sizes.values()):
        yield tag(
            "p",
            "Some steps use a smaller or larger table, or a small pack, and say so under their "
            "titles. The highest rank of a small pack plays the part of the King.",
            class_="note",
        )


def _notation(variants: Sequence[Variant]) -> Markup | None:
    """How to write the kinds of move that there are in these games."""
    if not variants:
        return None
    row = listed(list(dict.fromkeys(map(row_word, variants))), "or")
    forms = ["3-f for a move to a foundation"]
    if any(variant.take_back for variant in variants):
        forms.append("f2-3 for one back from foundation 2")
    if any(variant.free_cells for variant in variants):
        forms += ["3-c for one to a free cell", "c1-3 for one from free cell 1"]
    if any(variant.moves_runs for variant in variants):
        forms.append("3-1x2 for a run of two cards")
    words = f"Write a move as the {row} it leaves and the {row} it goes to, as in 3-1."
    return tag("p", f"{words} Write {listed(forms)}.", class_="note")


def _sections(lesson: Lesson, *, answers: bool) -> Iterator[Markup]:
    chapter, has_points = "", _has_points(lesson)
    for number, step in enumerate(lesson.steps, 1):
        exercise = exercise_of(step)
        if answers and exercise is None:
            continue
        if step.chapter not in ("", chapter):
            yield tag("h2", chapter := step.chapter)
        with prefixed(step_name(number, step.title)):
            picture, room = (
                _answer(step, exercise) if answers and exercise else _question(lesson, number)
            )
        goal = Words("", exercise.words) if exercise else None
        words = parts_html(filter(None, [Words(step.text, form="markdown"), goal]))
        answer = parts_html(room)
        points = f"{step.points:g} point{'s' * (step.points != 1)}"
        heading = (
            tag(
                "h3",
                f"{number}. {step.title}",
                (" ", tag("small", points)) if has_points and exercise else None,
            ),
            tag("p", str(step.variant), class_="rules") if step.variant else None,
        )
        if step.variant and step.variant.table == "columns":
            yield tag("section", heading, words, picture, answer, class_="wide")
        else:
            yield tag("section", picture, heading, words, answer)


def _question(lesson: Lesson, number: int) -> tuple[Markup | None, Iterable[Part]]:
    """A step's picture, and the room for its answer."""
    step = lesson.steps[number - 1]
    # Students are most likely given the teacher's own notebook, or one that uses its names.
    name, exercise = variable_for(lesson) or "lesson", exercise_of(step)
    room = exercise.room(name, number) if exercise else ()
    return _picture(step.position, step.arrows, step.highlights), room


def _answer(step: Step, exercise: Exercise) -> tuple[Markup | None, Iterable[Part]]:
    parts, arrows = exercise.answer_key(step.explanation)
    return _picture(step.position, [arrows] if arrows else []), parts


def _picture(
    position: Position | None,
    lines: Sequence[Sequence[Move]] = (),
    highlights: Sequence[Card | Pile] = (),
) -> Markup | None:
    if position is None:
        return None
    return image(position_svg(position, highlights=highlights, arrows=_numbered(lines), paper=True))


def _numbered(lines: Sequence[Sequence[Move]]) -> dict[Move, str]:
    """Every move of the lines, labelled with its turn. Several lines are told apart by letters.

    Paper cannot show one arrow after another, as the board does.
    """
    if all(len(line) == 1 for line in lines):
        return {line[0]: "" for line in lines}
    turns: dict[Move, list[str]] = {}
    for index, line in enumerate(lines):
        repeats, letter = divmod(index, len(ascii_uppercase))
        name = ascii_uppercase[letter] * (repeats + 1) if len(lines) > 1 else ""
        for turn, move in enumerate(line, 1):
            turns.setdefault(move, []).append(f"{name}{turn}")
    return {move: ", ".join(labels) for move, labels in turns.items()}
