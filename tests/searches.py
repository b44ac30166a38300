"""Searches as a student would write them, which know nothing of being traced."""

from collections import deque

from castle_widget import Game, Variant

SMALL = Variant.named("beleaguered castle").replace(rows=3, top_rank=5)


def breadth_first(start):
    frontier, seen = deque([(start, ())]), {start.key()}
    while frontier:
        position, line = frontier.popleft()
        if position.won:
            return line
        for move in position.legal_moves:
            child = position.after(move)
            if (key := child.key()) not in seen:
                seen.add(key)
                frontier.append((child, (*line, move)))
    return None


def depth_first(start):
    """This one plays and undoes on a game, and never calls `after`."""
    game, seen = Game.from_position(start), {start.key()}
    untried = [iter(game.legal_moves)]
    while not game.position.won:
        if (move := next(untried[-1], None)) is not None:
            game.play(move)
            if game.position.key() not in seen:
                seen.add(game.position.key())
                untried.append(iter(game.legal_moves))
                continue
        elif untried.pop() and not untried:
            return None
        game.undo()
    return game.moves
