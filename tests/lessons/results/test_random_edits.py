"""However a quiz is edited, no mark changes in silence unless its key alone has changed."""

import random
import re
from dataclasses import dataclass, replace
from itertools import count

import pytest

from castle_widget import CastleError, Lesson, Step
from tests.lessons.corrected_lesson import marked
from tests.lessons.small_games import DIG, ONLY_MOVE

POOLS = ("True", "False"), ("O(bᵈ)", "O(bd)", "O(d)"), ("a", "A", "b"), ("1", "2", "3"), ()
TYPED = "1", "2", "3"
SEEDS = 60
FRESH = count()


@dataclass(frozen=True)
class Asked:
    """A question, with a name that only the test knows."""

    name: int
    text: str
    choices: tuple
    answer: str
    id: str | None
    position: object

    def step(self):
        answer = self.answer if self.choices else int(self.answer)
        return Step(self.text, self.position, choices=self.choices, answer=answer, id=self.id)


def new_question(rng):
    name, choices = next(FRESH), rng.choice(POOLS)
    identity = f"q{name}" if rng.random() < 0.3 else None
    position = rng.choice([None, None, DIG, ONLY_MOVE])
    return Asked(name, f"Is {name} so?", choices, rng.choice(choices or TYPED), identity, position)


def edit(quiz, rng):
    at = rng.randrange(len(quiz))
    old = quiz[at]
    match rng.choice(["add", "remove", "replace", "move", "words", "key", "choice", "cards"]):
        case "add":
            quiz.insert(at, new_question(rng))
        case "remove" if len(quiz) > 1:
            del quiz[at]
        case "replace":
            quiz[at] = new_question(rng)
        case "move":
            quiz.insert(rng.randrange(len(quiz)), quiz.pop(at))
        case "words":
            quiz[at] = replace(old, text=old.text.replace(" so", " not so"))
        case "key":
            quiz[at] = replace(old, answer=rng.choice(old.choices or TYPED))
        case "choice" if old.choices:
            respelt = {(gone := rng.choice(old.choices)): f"{gone}{next(FRESH)}"}
            choices = tuple(respelt.get(each, each) for each in old.choices)
            quiz[at] = replace(old, choices=choices, answer=respelt.get(old.answer, old.answer))
        case "cards":
            quiz[at] = replace(old, position=rng.choice([None, DIG, ONLY_MOVE]))


@pytest.mark.parametrize("students_copy", [False, True])
def test_no_mark_changes_in_silence(students_copy, tmp_path):
    changed_in_silence = told = 0
    for seed in range(SEEDS):
        rng = random.Random(seed)
        quiz = [new_question(rng) for _ in range(rng.randint(1, 6))]
        given = {each.name: (each, rng.choice(each.choices or TYPED)) for each in quiz}
        lesson = Lesson("Quiz", [each.step() for each in quiz])
        if students_copy:
            lesson.hand_out(tmp_path / "quiz.toml")
            lesson = Lesson.load(tmp_path / "quiz.toml")
        for number, (_, answer) in enumerate(given.values(), 1):
            lesson.submit(number, answer)
        lesson.results.save(path := tmp_path / f"{seed}.json")
        for _ in range(rng.randint(1, 4)):
            edit(quiz, rng)
        try:
            progress = marked(Lesson("Quiz", [each.step() for each in quiz]), path)
        except CastleError as refusal:
            assert "for other steps" in str(refusal)
            continue
        notes = " ".join(progress.changes())
        for index, now in enumerate(quiz):
            old, answer = given.get(now.name, (None, None))
            was_right, score = old is not None and answer == old.answer, progress.score(index)
            if old and replace(old, answer=now.answer) == now:
                assert score.points == (answer == now.answer), seed
                changed_in_silence += score.points != was_right
            elif score.points != was_right:
                is_lost = (
                    old and f"Work on what was step {list(given).index(old.name) + 1} " in notes
                )
                # Its answer may have gone to another question, of which the teacher is told.
                is_elsewhere = old and not score.attempts and "has changed" in notes
                assert re.search(f"Step {index + 1} ", notes) or is_lost or is_elsewhere, seed
                told += 1
    assert changed_in_silence > 0
    assert told > 0
