"""A lesson on paper: a worksheet, and a separate answer key. Each is one self-contained page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from ...coach.narration import describe_line, listed
from ...formats.files import FilePath, as_path, write_atomically
from ...lessons.checks import MAX_TITLE, checked_text, step_name
from ...lessons.exercises.goals import KeepWin
from ...lessons.exercises.player_attempt import PlayerAttempt
from ...lessons.exercises.plays import Play
from ...lessons.lesson import Lesson
from ...lessons.markup import markdown_html, plain_html
from ...lessons.step import Step
from ...lessons.variables import PLAYER, variable_for
from ...model.cards import Card
from ...model.errors import CastleError, prefixed, quoted
from ...model.lines import replay
from ...model.moves import Move, Pile
from ...model.position import Position
from ...model.rule_sentences import rule_sentences
from ...model.variants import Variant, row_word
from ..blocks import image, page
from ..elements import Content, Markup, tag
from ..svg.position import position_svg

_MOST_MOVES_IN_WORDS = 8
_MOVES_TO_A_LINE = 12
_MOST_LINES = 8

_STYLE = """
@page { margin: 16mm }
body { max-width: 180mm; margin: 2em auto; color: #111; background: #fff;
  font: 11pt/1.4 Georgia, serif; overflow-wrap: anywhere }
@media print { body { margin: 0 auto } }
h1 { margin: 0 0 .5em; font-size: 20pt }
h2 { margin: 1.2em 0 0; font-size: 14pt; break-after: avoid }
h3 { margin: 0; font-size: 12pt }
p, ul, ol { margin: .4em 0 }
section { display: flow-root; padding: .8em 0; border-top: 1px solid #bbb; break-inside: avoid }
h2 + section { margin-top: .3em }
img { float: right; max-width: 50% !important; max-height: 62mm; object-fit: contain;
  margin: 0 0 0 1em !important }
.wide img { float: none; display: block; max-width: 80% !important; max-height: none;
  margin: .5em auto !important }
.rules, .note { color: #444; font-size: 9.5pt }
h3 small { margin-left: .6em; color: #444; font-weight: normal; white-space: nowrap }
code { font: 9.5pt/1.35 Menlo, Consolas, monospace }
pre { display: flow-root; margin: .5em 0; padding: .4em .6em; border: 1px solid #bbb;
  white-space: pre-wrap }
.choice { display: flex; gap: .5em; margin: .3em 0 }
.choice > div { min-width: 0 }
.choice p, .choice pre { margin: 0 }
.line { display: flow-root; height: 2em; border-bottom: 1px solid #777 }
.line:last-child { margin-bottom: 1em }
.cw-named { white-space: nowrap }
.cw-red { color: #b3261e }
"""


class _Parts(NamedTuple):
    """A step on the page. `answer` is the answer, or on the worksheet the room for it."""

    picture: Markup | None
    words: Content
    answer: Content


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
        CastleError: A file cannot be written, or the key is wanted and a step has no answer.
    """
    if not isinstance(lesson, Lesson):
        raise CastleError(f"A Lesson is needed, not {quoted(lesson)}.")
    # A seed in words is taken for a name. A number may be a student's, or the whole class's.
    seed = lesson.results.made_for
    title = f"{lesson.title}, seed {seed}" if seed.isdigit() else lesson.title
    owner = lesson.results.student or ("" if seed.isdigit() else seed)
    name = owner if student is None else checked_text("student", student, MAX_TITLE)
    pages = {as_path(path).resolve(): _sheet(lesson, title, name)}
    if key is not None:
        if as_path(key).resolve() in pages:
            raise CastleError("The answer key needs a file of its own.")
        pages[as_path(key).resolve()] = _key(lesson, title, name)
    for place, html in pages.items():
        write_atomically(place, html)


def _page(title: str, student: str, *content: Content) -> str:
    # A browser prints this title at the head of every sheet, so loose sheets can be told apart.
    full_title = f"{title} ({student})" if student else title
    return page(full_title, tag("h1", title), content, style=_STYLE)


def _sheet(lesson: Lesson, title: str, student: str) -> str:
    total = sum(step.points for step in lesson.steps if step.exercise)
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
        _notation([s.exercise.start.variant for s in lesson.steps if isinstance(s.exercise, Play)]),
        _sections(lesson, answers=False),
    )


def _key(lesson: Lesson, title: str, student: str) -> str:
    whose = tag("p", "For the worksheet of ", tag("strong", student), ".") if student else None
    return _page(f"{title}: answer key", student, whose, _sections(lesson, answers=True))


def _has_points(lesson: Lesson) -> bool:
    """Whether the teacher gave any exercise points of its own.

    Where every exercise counts 1, printing that would only be clutter.
    """
    return any(step.exercise and step.points != 1 for step in lesson.steps)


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
        if answers and step.exercise is None:
            continue
        if step.chapter not in ("", chapter):
            yield tag("h2", chapter := step.chapter)
        with prefixed(step_name(number, step.title)):
            picture, words, answer = _answer(step) if answers else _question(lesson, number)
        points = f"{step.points:g} point{'s' * (step.points != 1)}"
        heading = (
            tag(
                "h3",
                f"{number}. {step.title}",
                (" ", tag("small", points)) if has_points and step.exercise else None,
            ),
            tag("p", str(step.variant), class_="rules") if step.variant else None,
        )
        if step.variant and step.variant.table == "columns":
            yield tag("section", heading, words, picture, answer, class_="wide")
        else:
            yield tag("section", picture, heading, words, answer)


def _question(lesson: Lesson, number: int) -> _Parts:
    step = lesson.steps[number - 1]
    picture = _picture(step.position, step.arrows, step.highlights)
    return _Parts(picture, (_markdown(step.text), _goal(step)), _room(lesson, number))


def _room(lesson: Lesson, number: int) -> Content:
    """The place for a step's answer: boxes to tick, lines for moves, or how to hand in a player."""
    step = lesson.steps[number - 1]
    exercise = step.exercise
    if exercise is None:
        return None
    if step.choices:
        return [tag("div", "☐", tag("div", _markdown(c)), class_="choice") for c in step.choices]
    if exercise.kind == "question":
        return tag("p", "☐ Yes\u2003☐ No")
    if not isinstance(exercise, Play):
        # Students are most likely given the teacher's own notebook, or one that uses its names.
        name = variable_for(lesson) or "lesson"
        return tag(
            "p",
            ("In a notebook, open this lesson under the name ", tag("code", name), ". "),
            ("Write a function ", tag("code", PLAYER), ", and hand it in with "),
            (tag("code", f"{name}.submit({number}, {PLAYER})"), "."),
        )
    moves = exercise.move_limit or 2 * sum(map(len, exercise.start.rows))
    lines = min(_MOST_LINES, max(1, -(-moves // _MOVES_TO_A_LINE)))
    return [tag("div", class_="line")] * lines


def _answer(step: Step) -> _Parts:
    solution = step.solution()
    if isinstance(step.exercise, Play):
        return _played_answer(step, step.exercise, solution)
    picture = _picture(step.position)
    if step.choices:
        # The goal's words would not say which question this answers.
        answer = (
            tag("div", tag("strong", "Answer:"), tag("div", _markdown(solution)), class_="choice"),
            _markdown(step.explanation),
            [
                tag("div", "Not", tag("div", _markdown(wrong), _plain(why)), class_="choice note")
                for wrong, why in step.mistakes.items()
            ],
        )
        return _Parts(picture, _markdown(step.text), answer)
    words = f"{solution.capitalize()}."
    if step.exercise and step.exercise.kind == "player":
        deals = [str(deal) for deal in PlayerAttempt.read(solution).games]
        words = f"Any player that does so passes. These can be won, for example: {listed(deals)}."
    return _Parts(picture, _goal(step), (tag("p", words), _markdown(step.explanation)))


def _played_answer(step: Step, play: Play, solution: str) -> _Parts:
    moves = replay(play.start, solution).moves
    short = len(moves) <= _MOST_MOVES_IN_WORDS
    only = isinstance(play.goal, KeepWin) and play.goal.only_move
    in_words = describe_line(play.start, moves) if short else []
    answer = (
        tag("p", "Answer: " if only else "One answer: ", tag("strong", _unbroken(solution))),
        tag("ol", (tag("li", _plain(move)) for move in in_words)) if in_words else None,
        _markdown(play.remark_on(solution) or step.explanation),
        [
            tag("p", f"A likely mistake is {wrong}. ", _plain(comment), class_="note")
            for wrong, comment in step.mistakes.items()
        ],
    )
    return _Parts(_picture(play.start, [moves if short else moves[:1]]), _goal(step), answer)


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


def _goal(step: Step) -> Markup | None:
    return tag("p", tag("strong", _plain(step.exercise.words))) if step.exercise else None


def _markdown(text: str) -> Markup:
    return Markup(markdown_html(text))


def _plain(text: str) -> Markup:
    return Markup(plain_html(text))


def _unbroken(moves: str) -> Iterator[Content]:
    for move in moves.split():
        yield tag("span", move, class_="cw-named"), " "
