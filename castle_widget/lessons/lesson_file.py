"""Lessons as versioned TOML. A step's keys are `Step`'s arguments, and the house rules."""

from __future__ import annotations

import difflib
import inspect
import re
import tomllib
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import tomli_w

from ..formats.files import FilePath, refuse_other_kind, write_atomically
from ..formats.json_text import check_version
from ..model.errors import CastleError, NotationError, prefixed, quoted, true_or_false
from ..model.variants import HOUSE_RULES, Variant, house_rules
from .checks import MAX_STEPS, checked_text, step_name
from .exercises.plays import move_text
from .exercises.questions import WITHHELD, Question
from .step import DEFAULT_GAME, Step, exercise_of, is_withheld, origin_of

VERSION = 4
MAX_CHARACTERS = 2_000_000

_RULE_KEYS = ("variant", *HOUSE_RULES)
_LESSON_KEYS = ("version", "title", "step", *_RULE_KEYS)
_STEP_KEYS = (*inspect.signature(Step).parameters, *HOUSE_RULES, "answer_withheld")
# tomllib takes time, in the square of its length, over a key such as a.a.a.a...
_DEEP_KEY = re.compile(
    r"""(?:^|[{,])[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){50}""", re.M
)
_LONG_NUMBER = re.compile(r"[=\[,\n][ \t]*+[+-]?[0-9][0-9a-fA-F_xo]{1000}")
_THREE_QUOTES = re.compile(r"""["“”]{3}|['‘’]{3}""")
_OPEN_TEXT = re.compile(r"""[=\[,][ \t]*+(?:"{3}|'{3}|"[^"]*+$|'[^']*+$)""")
"""The beginning of a text that may run on past the end of its line."""
_TEXTS_AND_COMMENTS = re.compile(
    r"""\#.*|'{3}(?s:.*?)'{3,5}|'.*?'|"{3}(?s:\\.|[^\\])*?"{3,5}|"(?:\\.|[^\\"\n])*+\""""
)
_FORMULA = re.compile(r"\$\$[^$]+\$\$|\$[^$\s](?:[^$\n]*[^$\s])?\$(?![0-9])")
_COMMAND = re.compile(r"(?<!\\)(?:\\\\)*(\\[A-Za-z]+)")
_BACKSLASH = (
    "A backslash between double quotes begins an escape, such as \\t for a tab. Put the text "
    "between single quotes (' or '''), or write each backslash twice."
)


def read_lesson(text: str) -> tuple[Any, list[Step]]:
    """The title and the steps."""
    document = _parsed(text)
    if "version" not in document:
        raise NotationError(f"A lesson file begins with the line version = 1 (or up to {VERSION}).")
    check_version(document["version"], VERSION, "lesson")
    _check_keys(document, _LESSON_KEYS)
    tables = _tables(document.get("step"), "step")
    if len(tables) > MAX_STEPS:
        raise NotationError(f"There are too many steps: the most is {MAX_STEPS:,}.")
    if "title" not in document:
        raise NotationError('The lesson needs a line title = "...", above its first step.')
    shared_rules = {key: document[key] for key in _RULE_KEYS if key in document}
    _variant(shared_rules)
    steps = []
    for number, table in enumerate(tables, 1):
        with prefixed(step_name(number, table.get("title"))):
            steps.append(_step(table, shared_rules))
    return document["title"], steps


def write_lesson(title: str, steps: Sequence[Step], path: FilePath, *, for_students: bool) -> None:
    """Write the lesson over nothing but an earlier copy for the same readers.

    A students' copy over the teacher's would lose the answers, and the reverse would hand them out.
    """
    text = lesson_text(title, steps, for_students=for_students)

    def is_for_the_same_readers(there: str) -> bool:
        forms = (form for step in read_lesson(there)[1] for form in (step, *step.formerly))
        return all(is_withheld(form) == for_students for form in forms if _is_question(form))

    kind = "a students' copy of a lesson" if for_students else "a teacher's copy of a lesson"
    refuse_other_kind(path, kind, is_for_the_same_readers)
    write_atomically(path, text)


def lesson_text(title: str, steps: Sequence[Step], *, for_students: bool = False) -> str:
    """The lesson as TOML. A students' copy has nothing that gives away a question's answer."""
    parts = [tomli_w.dumps({"version": VERSION, "title": title})]
    for number, step in enumerate(steps, 1):
        with prefixed(step_name(number, step.title)):
            parts.append(_step_text(step, "step", for_students))
            for earlier in step.formerly:
                if not for_students or not (_is_question(step) or _is_question(earlier)):
                    parts.append(_step_text(earlier, "step.formerly", for_students))
    text = "\n".join(parts)
    _check_length(text)
    return text


def _is_question(step: Step) -> bool:
    return isinstance(exercise_of(step), Question)


def _step_text(step: Step, name: str, for_students: bool) -> str:
    table, advice = _table(step), {"mistakes": step.mistakes, "remarks": step.remarks}
    if for_students and _is_question(step):
        table = {key: value for key, value in table.items() if key not in ("answer", "explanation")}
        table["answer_withheld"], advice = True, {}
    text = f"[[{name}]]\n" + tomli_w.dumps(table, multiline_strings=True)
    for key, comments in advice.items():
        if comments:
            table = {subject: _guarded(comment) for subject, comment in comments.items()}
            text += f"[{name}.{key}]\n" + tomli_w.dumps(table)
    return text


def _guarded(text: str) -> str:
    """Text that reads back the same: a blank first line keeps the indentation of the others."""
    return text if checked_text("text", text) == text else "\n" + text


def _tables(value: object, name: str) -> list[dict[str, Any]]:
    if not isinstance(value, list) or not all(isinstance(table, dict) for table in value):
        raise NotationError(f"Each step of a lesson begins with a line [[{name}]].")
    return value


def _check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise NotationError(f"A lesson file holds at most {MAX_CHARACTERS:,} characters.")


def _parsed(text: str) -> dict[str, Any]:
    _check_length(text)
    if _LONG_NUMBER.search(text):
        raise NotationError("This file holds a number too long to read.")
    try:
        if not _DEEP_KEY.search(text):
            document = tomllib.loads(text)
            _check_formulas(text)
            return document
    except tomllib.TOMLDecodeError as error:
        fault = str(error)[:200]
        raise NotationError(f"This is not valid TOML: {fault}.{_advice(text, fault)}") from None
    except RecursionError:
        pass
    raise NotationError("This file is nested too deeply to be a lesson.")


def _check_formulas(text: str) -> None:
    """Refuse a formula in which TOML took the start of a command for an escape, such as a tab."""
    for found in _TEXTS_AND_COMMENTS.finditer(text):
        for formula in _FORMULA.finditer(found[0]) if found[0][0] == '"' else ():
            for command in _COMMAND.findall(formula[0]):
                # A line's end or a character's number may be meant, unless letters follow a t or n.
                if command[1] in "btnfr" and len(command) > 2:
                    line = text.count("\n", 0, found.start() + formula.start()) + 1
                    raise NotationError(f"Line {line} has {command} in a formula. {_BACKSLASH}")


def _advice(text: str, fault: str) -> str:
    """The line at fault, and what a word processor or a web page may have done to it."""
    lines = text.split("\n")
    reported = re.search(r"\(at line ([0-9]+),", fault)
    number = _line_at_fault(lines, int(reported[1]) if reported else None)
    if number is None or not (line := lines[number - 1]):
        return ""
    if reported and number == int(reported[1]):
        advice = f" The line is {quoted(line)}."
    else:
        advice = f" Look at line {number}, which is {quoted(line)}."
    if re.search("[“”‘’]", line):
        advice += ' Text goes between straight quotes ("), not curly ones.'
    if "\\" in line and ("\\" in fault or "hex" in fault):
        advice += f" {_BACKSLASH}"
    if "\xa0" in line:
        advice += " It holds a no-break space: type an ordinary one."
    return advice


def _line_at_fault(lines: Sequence[str], reported: int | None) -> int | None:
    """The number of the line to correct, given the one that tomllib reported, if any.

    A curly quote does not end a text, so tomllib reads on past it. It then complains of some later
    line, or of the end of the document.
    """
    numbered = list(enumerate(lines[:reported], 1))
    for number, line in numbered:
        if _THREE_QUOTES.search(line.replace('"""', " ").replace("'''", " ")):
            return number
    with_quotes = (number for number, line in reversed(numbered) if _OPEN_TEXT.search(line))
    return reported or next(with_quotes, None)


def _check_keys(table: Mapping[str, object], known: Collection[str]) -> None:
    for key in table.keys() - set(known):
        nearest = difflib.get_close_matches(key[:40].lower(), known, n=1)
        advice = f'Did you mean "{nearest[0]}"?' if nearest else f"The keys are {', '.join(known)}."
        raise NotationError(f"There is no key {quoted(key)}. {advice}")


def _variant(rules: Mapping[str, Any]) -> Variant:
    options = {key: value for key, value in rules.items() if key != "variant"}
    return Variant.named(rules.get("variant", DEFAULT_GAME)).replace(**options)


def _step(table: dict[str, Any], shared_rules: dict[str, Any]) -> Step:
    _check_keys(table, _STEP_KEYS)
    if not isinstance(table.get("position", ""), str):
        raise NotationError('position must be board text, between """ and """.')
    if true_or_false("answer_withheld", table.pop("answer_withheld", False)):
        if "answer" in table:
            raise NotationError("A step has an answer or answer_withheld, and not both.")
        table["answer"] = WITHHELD
    if "formerly" in table:
        with prefixed("formerly"):
            earlier = _tables(table["formerly"], "step.formerly")
            table["formerly"] = [_step(each, shared_rules) for each in earlier]
    # A step that names its game does not take the house rules meant for another.
    has_cards = table.keys() & {"position", "deal", "goal", *_RULE_KEYS}
    rules = dict(shared_rules) if has_cards and "variant" not in table else {}
    rules |= {key: table.pop(key) for key in _RULE_KEYS if key in table}
    return Step(table.pop("text", ""), variant=_variant(rules) if rules else None, **table)


def _table(step: Step) -> dict[str, object]:
    if callable(step.goal):
        raise CastleError("Its goal is a Python function, and a lesson file holds no code.")
    cards: dict[str, object] = {}
    if step.variant is not None:
        cards = {"variant": step.variant.name, **house_rules(step.variant)}
    if origin := origin_of(step):
        deal, moves = origin
        # TOML promises only 64-bit integers.
        fits = isinstance(deal, int) and deal < 2**63
        cards |= {"deal": deal if fits else str(deal), "moves": move_text(moves)}
    elif step.position is not None:
        cards["position"] = str(step.position)
    table = {
        "id": step.id,
        "chapter": step.chapter,
        "title": step.title,
        "text": _guarded(step.text),
        **cards,
        "goal": step.goal,
        "max_moves": step.max_moves,
        "max_tried": step.max_tried,
        "partial": step.partial or None,
        "choices": tuple(map(_guarded, step.choices)),
        "answer": step.answer,
        "points": None if step.points == 1 else step.points,
        "hints": tuple(map(_guarded, step.hints)),
        "arrows": tuple(map(move_text, step.arrows)),
        "highlights": " ".join(map(str, step.highlights)),
        "explanation": _guarded(step.explanation),
    }
    return {key: value for key, value in table.items() if value not in (None, "", ())}
