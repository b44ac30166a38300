"""Each claim is read from an explanation's words, and checked by a search that prunes nothing."""

import random
import re
from collections import Counter

import pytest

from castle_widget import Game, Pile, Variant, review, solve
from castle_widget.coach.blockers import blockers_of
from castle_widget.coach.coach import Coach
from castle_widget.coach.explanations import explaining
from castle_widget.coach.narration import describe_move, spelt
from castle_widget.model.cards import a_rank
from castle_widget.model.lines import replay
from castle_widget.solver import Budget, finish
from tests.coach.small_games import greedy_game, true_verdict

CARD = r"\w+[♣♠♥♦]"


def labels(cards):
    return [card.label for card in cards]


def place_named(name, position):
    which, card, number = re.match(rf"(\w+ )?({CARD}) in \w+ (\d+)", name).groups()
    pile = Pile("row", int(number))
    row = labels(position.rows[pile.number - 1])
    depths = [depth for depth, label in enumerate(row) if label == card]
    assert (which is None) == (len(depths) == 1)
    return pile.number - 1, depths[["first ", "second ", "third "].index(which or "first ")]


def futures_with_it_stuck(position, row, depth):
    """Every position that can be reached, none of which lets that card move."""
    seen, positions = set(), [position]
    for each in positions:
        for move in each.legal_moves:
            child = each.after(move)
            assert len(child.rows[row]) > depth, f"{move} moves it in\n{each}"
            if (key := (child.key(), child.rows[row])) not in seen:
                seen.add(key)
                positions.append(child)
    return positions


def check_explanation(before, move, found):
    """Returns the kind of cause that it gave."""
    after, text = before.after(move), found.text
    line = replay(before, found.saving_line)
    assert line.end.won and text.count(".") <= 3
    advice = f"Go back to before the losing move, and move {describe_move(before, line.moves[0])}"
    assert text.split(". ")[-1].startswith(advice)
    if found.blocker is None:
        assert true_verdict(after) == "unwinnable"
        return "none"
    name, need, cause = re.match(
        r"The (.+) can never move now\. It needed (.+?)(?:,| before) (.+?)\. ", text
    ).groups()
    row, depth = place_named(name, after)
    assert after.rows[row][depth] == found.blocker
    futures_with_it_stuck(after, row, depth)

    # The saving line gives the blocker what it needed.
    moment, key_move = line.positions[found.key_moves - 1], line.moves[found.key_moves - 1]
    assert moment.cards_in(key_move.source)[-key_move.count] == found.blocker
    onto = labels(moment.cards_in(key_move.target)[-1:])
    assert re.findall(CARD, need) == onto or need == "to move up"
    assert bool(re.search("(go|move) up", need)) == (key_move.target.kind == "foundation")
    assert ("free cell" in need) == (key_move.target.kind == "free cell")
    if later := re.search(r"(\w+) moves later", text):
        assert later[1] == spelt(found.key_moves - 1)

    # The losing move did what it is said to have done.
    culprit = before.cards_in(move.source)[-move.count].label
    covered = labels(before.cards_in(move.target)[-1:])
    way = list(zip(line.positions, line.moves[: found.key_moves], strict=False))
    used = [
        (each.cards_in(step.source)[-step.count].label, *labels(each.cards_in(step.target)[-1:]))
        for each, step in way
    ]
    cause = cause.replace("another", "the")
    mover = (re.search(rf"place for the ({CARD})", cause) or [None, found.blocker.label])[1]
    if "this move has shut" in cause:
        return "unnamed"
    if re.search("has gone up|is in a free cell", cause):
        assert move.target.kind == ("foundation" if "gone up" in cause else "free cell")
        assert (mover, culprit) in used
        return "gone"
    assert f"the {culprit}" in cause
    if "taken back" in cause or "cannot go up without" in cause:
        assert move.source.kind == "foundation"
        return "taken back"
    if "went up in place" in cause:
        assert move.target.kind == "foundation" and culprit in [each[0] for each in used]
        return "twin"
    if "has taken" in cause:
        assert (mover, *covered) in used
        return "taken"
    if "has filled" in cause:
        assert not covered and (mover,) in used
        assert "the free cell" in need + cause or before.pile_name(move.target) in cause
        return "filled"
    assert covered == [(re.search(rf"covers the ({CARD})", cause) or [None, mover])[1]]
    return "covered"


def check_blockers(position, proof):
    for blocker in blockers_of(position, proof):
        row, depth = place_named(blocker.name, position)
        futures = futures_with_it_stuck(position, row, depth)
        assert blocker.buried is None or blocker.buried in position.rows[row][:depth]
        for place, why in blocker.lacks:
            cases = futures
            if "while" in why:
                cases = [each for each in futures if len(each.rows[row]) == depth + 1]
            for each in cases:
                if "foundation" in place:
                    tops = labels(pile[-1] for pile in each.foundations if pile)
                    assert re.search(CARD, place)[0] not in tops
                elif "free cell" in place:
                    assert all(each.free_cells)
                elif "empty" in place:
                    assert all(each.rows)
                else:
                    assert place not in [a_rank(cards[-1].rank) for cards in each.rows if cards]


def check_small_games(variant, deals):
    """Walk at random through each game without losing it, and ask about every move on the way."""
    causes, rng = Counter(), random.Random(str(variant))
    for deal in range(1, deals + 1):
        before, coach = Game(variant, deal).position, Coach()
        if (analysis := solve(before)).verdict == "unwinnable":
            check_blockers(before, analysis.proof)
            causes["lost deal"] += 1
            continue
        for _ in range(6):
            keeping = []
            for move in before.legal_moves:
                found = finish(explaining(coach, before, move, Budget(nodes=100_000)))
                if found is None:
                    keeping.append(move)
                else:
                    causes[check_explanation(before, move, found)] += 1
            before = before.after(rng.choice(keeping)) if keeping else before
    return causes


RULES = [
    Variant.named(name).replace(top_rank=top_rank, rows=rows, take_back=take_back)
    for name, top_rank, rows, take_back in [
        ("beleaguered castle", 7, 5, False),
        ("beleaguered castle", 5, 4, True),
        ("streets and alleys", 6, 5, False),
        ("citadel", 8, 4, False),
        ("castle mount", 5, 4, False),
        ("siegecraft", 7, 4, False),
        ("private lane", 5, 3, False),
    ]
]


def test_claims_agree_with_unpruned_search():
    causes = sum((check_small_games(variant, 5) for variant in RULES), Counter())
    assert set(causes) >= {"lost deal", "taken", "filled"}


@pytest.mark.slow
@pytest.mark.parametrize("variant", RULES, ids=str)
def test_claims_agree_with_unpruned_search_on_thousands_of_games(variant):
    causes = check_small_games(variant, 300)
    print(variant, dict(causes))
    assert len(set(causes) - {"lost deal", "none"}) > 1


def test_a_taken_place_is_named():
    game = Game(deal=6)
    game.play("7-2")
    found = review(game)
    assert (found.blocker.label, found.why) == (
        "6♦",
        "The 6♦ in row 5 can never move now. It needed the 7♦, and the 6♣ has taken that place. "
        "Go back to before the losing move, and move 6♦ from row 5 onto 7♦ in row 2.",
    )
    assert found.saving_line[0] in found.saving_moves
    assert found.why in found._repr_html_()


def test_the_advice_tells_the_blocker_from_its_twin():
    game = Game("castle mount", 1006)
    game.play("8-6 8-f 6-3 11-4 2-5 4-2 11-12 5-10x2 8-11 2-1 5-6 7-12 6-1x2")
    assert review(game, nodes=300_000).why.endswith(
        "another 4♣ has taken that place. "
        "Go back to before the losing move, and move 4♣–3♣ run from column 3 onto 5♠ in column 1."
    )


def test_advice_that_would_lose_on_the_table_shown_says_to_go_back_and_names_the_rows():
    game = Game(deal=4)
    game.play("2-4 1-f 3-7 3-f 2-4 2-6")
    found = review(game)
    advice = found.why.split(". ")[-1]
    source, target = re.match(r"Go back to before .* row (\d) onto .* row (\d)", advice).groups()
    game.undo(len(game.moves) - found.losing_move + 1)
    game.play(f"{source}-{target}")
    assert solve(game).verdict == "winnable"


def test_a_card_that_went_up_too_soon_is_named():
    found = review(greedy_game())
    assert re.search("the 4♣.*has gone up", found.why)
    assert replay(found.positions[2], found.saving_line).end.won


def test_a_game_that_was_not_thrown_away_has_no_explanation():
    for deal in 3, 99:
        found = review(Game(deal=deal))
        assert (found.blocker, found.why, found.saving_line) == (None, "", ())
