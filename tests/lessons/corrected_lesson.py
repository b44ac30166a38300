"""A lesson whose every step can be corrected, and one student's work on it."""

from functools import cache

from castle_widget import Lesson, Step
from castle_widget.lessons.results import marked_results, progress_of
from castle_widget.lessons.results.results_file import read_saved
from tests.lessons.small_games import DIG, DIG_LINE, ONLY_MOVE, SHUTTLE, TINY, first_move

TRUTH = {"choices": ["True", "False"]}
STEPS = {
    "fill": {
        "text": "What fills an empty row?",
        "choices": ["Only a Knig", "Any crad", "Nothing"],
        "answer": "Any crad",
    },
    "aces": {"text": "The Aces start on the foundations.", **TRUTH, "answer": "True"},
    "suits": {"text": "Rows are built down by suit.", **TRUTH, "answer": "False"},
    "choose": {"text": "Choose.", "position": ONLY_MOVE, "goal": "find the only move"},
    "think": {"text": "Think.", "position": SHUTTLE, "goal": "can this be won?"},
    "dig": {"text": "Dig.", "position": DIG, "goal": "get 2H home", "max_moves": 5},
    "player": {"text": "Write one.", "variant": TINY, "goal": "win 4 of deals 1-6"},
}
ANSWERS = {
    "fill": ["Any crad"],
    "aces": ["True"],
    "suits": ["True", "False"],
    "choose": ["2-4", "3-4"],
    "think": ["no"],
    "dig": [DIG_LINE],
    "player": [first_move],
}
"""The player wins deals 2 to 5. All the work earns its point but for the first answer on suits."""
POINTS = dict.fromkeys(STEPS, 1) | {"suits": 0}


def step(name, **changes):
    return Step(**STEPS.get(name, {}) | changes) if changes else _unchanged(name)


@cache
def _unchanged(name):
    """A step remembers what the solver has found for it, so sharing one saves searches."""
    return Step(**STEPS[name])


def week(names=tuple(STEPS), title="Week 1", **changes):
    """The named steps, each with any changes that are given under its name."""
    return Lesson(title, [step(name, **changes.get(name, {})) for name in names])


def marked(lesson, path):
    """The work in a file, as the gradebook matches it to a lesson."""
    seed = progress_of(lesson.results).seed
    return progress_of(marked_results(lesson.title, lesson.steps, read_saved(path), seed=seed))


def do_the_work(path, lesson=None, names=tuple(STEPS), **answers):
    lesson = (lesson or week(names)).resume(path, student="ada")
    for number, name in enumerate(names, 1):
        for answer in answers.get(name, ANSWERS.get(name, [])):
            lesson.submit(number, answer)
    return path
