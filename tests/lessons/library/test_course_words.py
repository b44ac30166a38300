"""What the course says after a pass is true of the play that passed, whichever it was.

Every short play that passes a step is listed, and the words shown for it are looked up in CLAIMS.
New words fail here until someone has said what they claim. To read the plays beside their words:

    python -m tests.lessons.library.test_course_words
"""

from typing import NamedTuple

import pytest

from castle_widget import Card, Position, course
from castle_widget.lessons.exercises.goals import KeepWin, Stuck, Win
from castle_widget.lessons.exercises.plays import move_text
from castle_widget.lessons.step import exercise_of
from castle_widget.model.lines import replay
from castle_widget.model.shortcuts import is_safe
from tests.oracle import can_win, reachable

SPARE_MOVES = 2
STEPS = {
    step.title: step
    for step in course().steps
    if exercise_of(step)
    and exercise_of(step).kind == "moves"
    and not isinstance(exercise_of(step).goal, Win)
}


class Played(NamedTuple):
    moves: tuple
    positions: tuple[Position, ...]

    @property
    def end(self):
        return self.positions[-1]

    @property
    def names(self):
        """Each move as its card and where that went: "4H-5S", "2C-f", "6D-empty", "5C-cell"."""
        names = []
        for position, move in zip(self.positions, self.moves, strict=False):
            onto = position.cards_in(move.target)
            places = {"foundation": "f", "free cell": "cell", "row": onto[-1] if onto else "empty"}
            names.append(
                f"{position.cards_in(move.source)[-move.count]}-{places[move.target.kind]}"
            )
        return names

    def allows(self, moves):
        return can_win(replay(self.end, moves).end)


def passing_plays(step):
    """All within the move limit, or with a few moves to spare, that never repeat a position."""
    exercise = exercise_of(step)
    most = exercise.move_limit or len(step.solution().split()) + SPARE_MOVES
    goal = exercise.goal

    def extending(play):
        made = len(play.moves)
        if exercise.ends_at(play.end, made):
            if step.check(play.moves) if isinstance(goal, KeepWin) else goal.met(play.end):
                yield play
        elif made < most and (
            isinstance(goal, KeepWin) or made + goal.least_moves(play.end) <= most
        ):
            for move in play.end.legal_moves:
                if (after := play.end.after(move)) not in play.positions:
                    yield from extending(Played((*play.moves, move), (*play.positions, after)))

    return extending(Played((), (step.position,)))


def words_for(step, play):
    return exercise_of(step).remark_on(move_text(play.moves)) or step.explanation


def advice(play):
    """Words about the game in general, which no play can make untrue."""
    return True


def is_exactly(*names):
    return lambda play: play.names == list(names)


def carried_the_pair(play):
    return any(
        () in position.rows
        and (Card(4, "C"), Card(3, "S")) in [row[-2:] for row in position.rows[1:]]
        for position in play.positions
    )


def spent_the_row(play):
    return () not in play.end.rows and play.end.status == "stuck"


def never_goes_home_again(play):
    return all(position.heights == play.end.heights for position, _ in reachable(play.end))


CLAIMS = {
    "That is called **playing up**": lambda play: play.names[-1] == "3H-f",
    "Moving a card frees the one under it": advice,
    "That is **building down**": lambda play: play.names[0] in ("4H-5H", "4H-5S", "4H-5D"),
    "An empty row is the only way to shift the highest cards": advice,
    "The 2♥ is home. Remember the arrows' way": lambda play: play.names[-1] == "2H-f",
    "You carried two cards with one empty row": carried_the_pair,
    "No free card fits anywhere now": spent_the_row,
    "Now any card has a place to go": lambda play: () in play.end.rows,
    "With two empty rows you can carry four cards": advice,
    "Ask which card the foundations need next": advice,
    "After each card that you play up, look for the next": advice,
    "The third move was in another row": lambda play: play.moves[2].source.number != 2,
    "Your empty row is spent": spent_the_row,
    "The 4♦ uncovered nothing useful": is_exactly("4D-empty"),
    "The 6♣ did no better than the 4♦": is_exactly("6C-empty"),
    "The 6♦ was the right card for the row": lambda play: (
        play.names[0] == "6D-empty" and can_win(play.positions[1])
    ),
    "The 6♦ was covering two cards": lambda play: play.names[0] == "6D-empty",
    "The 4♥ could have gone home. Now it is covered": is_exactly("3S-4H"),
    "That uncovers the 5♣": lambda play: play.names == ["4H-f"] and play.allows("5C-6S 5H-f"),
    "No card can move now": spent_the_row,
    "The 6♠ uncovered only another 6": is_exactly("6S-empty"),
    "The 6♣ let the 4♣ go home, and nothing else": is_exactly("6C-empty", "4C-f"),
    "The 2♠ is free, and the rest of row 4": lambda play: play.allows("2S-f 5C-6S 3S-f"),
    "You had two moves to choose from, then one, then none": lambda play: (
        [len(position.legal_moves) for position in play.positions] == [2, 1, 0]
    ),
    "The 5♥ can still go on the 6♥": lambda play: play.allows("5H-6H 3H-4C"),
    "The 3♣ is safe": lambda play: (
        play.names == ["3C-f"] and is_safe(play.positions[0], Card(3, "C")) and play.allows("4S-5D")
    ),
    "Taking the four clubs straight up **loses** this deal": advice,
    "That felt good, but the game is now **lost**": never_goes_home_again,
    "You held the 5♣ back": lambda play: play.end.heights[0] == 4,
    "An empty foundation starts with the Ace": advice,
    "With that head start, far more deals can be won": advice,
    "Any end part of a run may move too": lambda play: play.moves[0].count == 3,
    "Two empty columns, in three moves": lambda play: (
        (play.end.rows.count(()), len(play.moves)) == (2, 3)
    ),
    "Without taking back, no card here could have moved": lambda play: (
        play.moves[0].source.kind == "foundation"
    ),
    "The cell gave you your first move": lambda play: play.names[0].endswith("-cell"),
}


def claim_in(words):
    (claim,) = (claim for beginning, claim in CLAIMS.items() if words.startswith(beginning))
    return claim


@pytest.mark.parametrize("title", STEPS)
def test_the_closing_words_are_true_of_every_short_play(title):
    step = STEPS[title]
    shown = set()
    for play in passing_plays(step):
        shown.add(words := words_for(step, play))
        assert claim_in(words)(play), f"{' '.join(play.names)}: {words}"
    assert shown
    assert shown >= set(step.remarks.values())


@pytest.mark.parametrize(
    "title", [title for title, step in STEPS.items() if isinstance(exercise_of(step).goal, Stuck)]
)
def test_the_closing_words_are_true_however_far_away_the_learner_gets_stuck(title):
    step = STEPS[title]
    plays = [Played((), (step.position,))]
    seen = {step.position.key()}
    for play in plays:
        if play.end.status == "stuck":
            words = words_for(step, play)
            assert claim_in(words)(play), f"{' '.join(play.names)}: {words}"
        for move in play.end.legal_moves:
            if (after := play.end.after(move)).key() not in seen:
                seen.add(after.key())
                plays.append(Played((*play.moves, move), (*play.positions, after)))


def test_every_claim_is_one_that_the_course_makes():
    said = [
        words for step in STEPS.values() for words in (step.explanation, *step.remarks.values())
    ]
    assert {claim for claim in CLAIMS if not any(each.startswith(claim) for each in said)} == set()


if __name__ == "__main__":
    for title, step in STEPS.items():
        plays = {}
        for play in passing_plays(step):
            plays.setdefault(words_for(step, play), []).append(" ".join(play.names))
        print(f"\n# {title}\n{step.text}")
        for words, listed in plays.items():
            print(f"\n> {words}", *sorted(listed, key=len), sep="\n    ")
