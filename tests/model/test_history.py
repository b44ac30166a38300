"""Side lines, notes, groups of moves and change events."""

import copy
import gc
import pickle
import random

import pytest

from castle_widget import CastleError, Game, load, save
from castle_widget.model.game import game_with, history_of
from castle_widget.model.lines import list_moves
from castle_widget.model.tree import MAX_LINES, Node


def texts(game):
    return [" ".join(map(str, line)) for line in game.lines]


def everything(game):
    history = history_of(game)
    return game.start, game.deal, game.lines, game.moves, history.moves, history.branches()


@pytest.fixture
def game():
    game = Game("siegecraft", 99)
    game.play("4-f 7-4 3-2")
    game.undo(2)
    game.play("1-c")
    return game


def test_a_line_left_behind_is_kept_and_can_be_taken_up(game):
    assert Game().lines == ((),)
    game.undo()
    assert texts(game) == ["4-f 1-c", "4-f 7-4 3-2"]
    game.switch(1)
    assert (texts(game), game.moves) == (["4-f 7-4 3-2", "4-f 1-c"], game.lines[0])
    with pytest.raises(CastleError, match="line must be a whole number from 0 to 1"):
        game.switch(2)
    game.new_deal(1)
    assert game.lines == ((),)


def test_playing_an_old_move_again_rejoins_its_line_with_nothing_to_redo(game):
    game.undo()
    game.play("7-4")
    assert texts(game) == ["4-f 7-4 3-2", "4-f 1-c"]
    with pytest.raises(CastleError, match="no move to redo"):
        game.redo()
    game.switch(0)
    assert len(game.moves) == 3


def test_a_note_stays_with_its_position(game):
    game.undo()
    game.note = "Choose here"
    game.switch(1)
    assert game.note == ""
    game.undo(2)
    assert (game.note, history_of(game).branches()[0].notes) == ("Choose here", {1: "Choose here"})
    for bad in None, "x" * 10_001, "\ud800":
        with pytest.raises(CastleError, match="note"):
            game.note = bad
    assert game.note == "Choose here"


def search(game, depth):
    for move in game.legal_moves if depth else ():
        game.play(move)
        search(game, depth - 1)
        game.undo()


def test_a_search_keeps_the_newest_lines_and_those_with_notes(game, tmp_path):
    game.note, noted = "Keep", game.moves
    game.restart()
    game.note = "A note that every line shares keeps none of them."
    game.play("2-c")
    gc.collect()
    nodes = sum(type(each) is Node for each in gc.get_objects())
    search(game, 5)
    assert (len(game.lines), game.lines[-1]) == (MAX_LINES + 1, noted)
    assert sum(type(each) is Node for each in gc.get_objects()) < nodes + 5 * MAX_LINES
    save(game, tmp_path / "game.json")
    assert everything(load(tmp_path / "game.json")) == everything(game)
    game.switch(MAX_LINES)
    game.note = ""
    game.restart()
    game.play("3-c")
    search(game, 5)
    assert len(game.lines) == MAX_LINES


@pytest.mark.parametrize("seed", range(12))
def test_the_tree_agrees_with_a_list_of_lines(seed, tmp_path):
    rng, game = random.Random(seed), Game("private lane", seed + 1)
    lines, present, ply, notes, heard = [()], (), 0, {}, []

    def follow(change):
        assert [heard.pop() for _ in change.undone] == list(change.undone)
        heard.extend(change.played)

    history_of(game).observe(follow)
    for count in range(150):
        action = rng.choice(["play", "play", "play", "seek", "switch", "note", "discard", "add"])
        if action == "play" and game.legal_moves:
            move = rng.choice(game.legal_moves[:3])
            game.play(move)
            present, ply = (*present[:ply], move), ply + 1
            first = next((line for line in lines if line[:ply] == present), present)
            lines = [first, *(line for line in lines if line != first[: len(line)])]
        elif action == "seek":
            history_of(game).seek(ply := rng.randint(0, len(present)))
        elif action == "switch":
            game.switch(n := rng.randrange(len(lines)))
            lines.insert(0, present := lines.pop(n))
            ply = len(present)
        elif action == "discard" and len(lines) > 1:
            game.discard(n := rng.randrange(1, len(lines)))
            del lines[n]
            notes = {
                way: note for way, note in notes.items() if any(x[: len(way)] == way for x in lines)
            }
        elif action == "add" and len(lines) > 1:
            history_of(game).add_side_line(lines[-1], history_of(game).discard(len(lines) - 1))
            lines.insert(1, lines.pop())
        elif action == "note":
            game.note = notes[present[:ply]] = str(count)
        assert (game.lines, game.moves) == (tuple(lines), present[:ply])
        assert (tuple(history_of(game).moves), tuple(heard)) == (present, present[:ply])
        assert (game.ply, len(game.positions), game.positions[-1]) == (ply, ply + 1, game.position)
        assert sorted(history_of(game).notes.values()) == sorted(notes.values())
        assert game.note == notes.get(present[:ply], "")
    save(game, tmp_path / "game.json")
    twins = [game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    twins.append(load(tmp_path / "game.json"))
    before = everything(game)
    for twin in twins:
        assert everything(twin) == before
        twin.restart()
        twin.play(lines[-1][:1])
        twin.note = "mine"
    assert all(everything(twin) == everything(twins[0]) for twin in twins)
    assert everything(game) == before


@pytest.mark.parametrize(
    ("n", "cause"), [(0, "present line"), (9, "from 1 to"), (-1, "from 1 to"), ("1", "whole")]
)
def test_only_a_side_line_can_be_discarded(game, n, cause):
    before = everything(game)
    with pytest.raises(CastleError, match=cause):
        game.discard(n)
    assert everything(game) == before


def test_a_group_is_one_press_of_undo_or_redo():
    history = history_of(Game(deal=99))
    history.play("4-f")
    history.play("7-4 3-2", together=True)
    assert history.group_before() == tuple(history.moves[1:3])
    history.seek(1)
    assert history.group_before() == tuple(history.moves[:1])
    assert history.group_after() == tuple(history.moves[1:3])
    history.play("7-4 3-2")
    assert (history.group_before(), history.group_after()) == ((history.moves[2],), ())


def test_adopting_is_one_change_that_hands_over_the_game_left(game):
    other, changes = Game(deal=5), []
    other.play(other.legal_moves[0])
    left = everything(other)
    history_of(other).observe(changes.append)
    history_of(other).adopt(history_of(game))
    (change,) = changes
    assert (change.kind, everything(game_with(change.left))) == ("reset", left)
    assert everything(other) == everything(game)
    other.note = "mine"
    assert game.note == ""


def test_a_deep_game_copies_and_pickles():
    game = Game("siegecraft", 99)
    game.play("4-f 7-4 " + "4-c c1-4 " * 3000)
    assert pickle.loads(pickle.dumps(game.copy())).moves == game.moves


def test_an_endless_answer_is_refused():
    with pytest.raises(CastleError, match="too many moves"):
        list_moves(iter(str, None), most=10)


def test_a_copy_shares_its_positions_and_none_of_its_changes(game):
    before, twin = everything(game), game.copy()
    assert history_of(twin).node is history_of(game).node
    twin.restart()
    twin.play("2-c")
    search(twin, 4)
    assert len(twin.lines) == MAX_LINES
    assert everything(game) == before
    game.switch(1)
    assert len(game.moves) == 3
