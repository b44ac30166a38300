"""Unpruned search on the model alone: slow, plain, and what the solver is checked against."""

from collections import deque


def can_win(position, limit=None):
    """None if that takes more than `limit` positions."""
    seen = {position.key()}
    stack = [position]
    while stack:
        current = stack.pop()
        if current.won:
            return True
        if limit and len(seen) > limit:
            return None
        # Reversed, so that moves to a foundation are tried first.
        for move in reversed(current.legal_moves):
            child = current.after(move)
            if (key := child.key()) not in seen:
                seen.add(key)
                stack.append(child)
    return False


def reachable(position):
    """Every position that can be reached, with its distance in moves, nearest first."""
    seen = {position.key()}
    queue = deque([(position, 0)])
    while queue:
        current, distance = queue.popleft()
        yield current, distance
        for move in current.legal_moves:
            child = current.after(move)
            if (key := child.key()) not in seen:
                seen.add(key)
                queue.append((child, distance + 1))


def fewest_moves(position):
    """The length of the shortest win, or None."""
    return next((moves for each, moves in reachable(position) if each.won), None)
