"""Properties of random play in every variant."""

import copy
import pickle
from collections import Counter
from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from castle_widget import CastleError, Game, NotationError, Position, read_board
from tests.positions import games


def cards_of(position):
    return Counter(card for pile in map(position.cards_in, position.piles()) for card in pile)


@given(games)
def test_cards_are_conserved(game):
    assert cards_of(game.position) == cards_of(game.start)
    assert cards_of(game.start).total() == 4 * game.variant.decks * game.variant.top_rank


@given(games)
def test_undo_and_redo_are_exact(game):
    replay = Game(game.variant, game.deal)
    positions = [replay.position]
    for move in game.moves:
        replay.play(move)
        positions.append(replay.position)
    for position in positions[-2::-1]:
        game.undo()
        assert game.position == position
    game.redo(len(positions) - 1)
    assert (game.position, game.moves) == (replay.position, replay.moves)


@given(games)
def test_text_round_trips(game):
    assert read_board(str(game.position), game.variant) == game.position
    replay = Game(game.variant, game.deal)
    replay.play(" ".join(map(str, game.moves)))
    assert (replay.position, replay.moves) == (game.position, game.moves)


@given(games)
def test_copies_and_pickles_keep_the_whole_history(game):
    played = game.moves
    game.undo(len(played) // 2)
    for twin in game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game)):
        assert (twin.deal, twin.position) == (game.deal, game.position)
        twin.redo(len(played) // 2)
        assert twin.moves == played
    assert len(game.moves) == len(played) - len(played) // 2


@given(games, st.randoms(use_true_random=False))
def test_keys_ignore_only_the_order_of_piles(game, rng):
    position = game.position
    rows = rng.sample(position.rows, len(position.rows))
    cells = position.free_cells[::-1]
    assert Position(game.variant, rows, position.heights, free_cells=cells).key() == position.key()
    for move in position.legal_moves:
        after = position.after(move)
        assert (after.key() == position.key()) == (
            Counter(after.rows) == Counter(position.rows)
            and Counter(after.free_cells) == Counter(cells)
        )


def referee_allows(position, source, target, count):
    """The rules once more, written apart from the model."""
    variant = position.variant
    piles = {str(n): pile for n, pile in enumerate(position.rows, 1)}
    piles |= {f"f{n}": pile for n, pile in enumerate(position.foundations, 1)}
    piles |= {f"c{n}": pile for n, pile in enumerate(position.free_cells, 1)}
    if target in ("f", "c"):
        return any(
            referee_allows(position, source, name, count) for name in piles if target in name
        )
    if source == target or not {source, target} <= set(piles) or count > len(piles[source]):
        return False
    cards, onto = piles[source][-count:], piles[target]
    is_run = all((a.rank - 1, a.suit) == (b.rank, b.suit) for a, b in pairwise(cards))
    if count > 1 and not (variant.decks == 3 and is_run and (source + target).isdigit()):
        return False
    if "f" in source and not variant.take_back:
        return False
    if "c" in target:
        return not onto
    if "f" in target:
        suit = "CSHD"[(int(target[1:]) - 1) // variant.decks]
        return (cards[0].suit, cards[0].rank) == (suit, len(onto) + 1)
    return not onto or onto[-1].rank == cards[0].rank + 1


@settings(max_examples=30)
@given(games)
def test_play_accepts_the_legal_moves_their_other_spellings_and_nothing_else(game):
    position = game.position
    piles = [str(n) for n in range(1, game.variant.rows + 2)]
    piles += [f"f{n}" for n in range(1, len(position.foundations) + 2)]
    piles += [f"c{n}" for n in range(1, game.variant.free_cells + 2)]
    accepted = set()
    for source, target, count in product(piles, [*piles, "f", "c"], (1, 2, 3)):
        text = f"{source}-{target}" + f"x{count}" * (count > 1)
        if referee_allows(position, source, target, count):
            game.play(text)
            move = game.moves[-1]
            game.undo()
            within_a_kind = source[0] == target[0] in "fc"
            if not (within_a_kind or (target[0] == "f" and target != "f")):
                assert str(move) in (text, f"{source}-c", text.rstrip("1234"))
                accepted.add(str(move))
        else:
            with pytest.raises(CastleError):
                game.play(text)
        assert game.position == position
    assert sorted(accepted) == sorted(str(move) for move in game.legal_moves if move.count <= 3)


@given(games)
def test_a_card_can_stand_for_its_pile(game):
    position = game.position
    for move in position.legal_moves[:12]:
        pile = position.cards_in(move.source)
        text = f"{pile[-move.count].label}-{str(move).partition('-')[2]}"
        try:
            assert position.after(text) == position.after(move)
        except NotationError as error:
            assert game.variant.decks > 1
            assert str(move) in str(error)


@given(st.text(max_size=12) | st.from_regex(r"[0-9fcAK♣x-]{1,8}", fullmatch=True))
def test_any_text_is_played_or_refused_in_a_sentence(text):
    game = Game("castle mount", 1)
    try:
        game.play(text)
    except CastleError as error:
        assert str(error).endswith(".")
        assert game.moves == ()
