"""The features of a board for playing: moves, deals, lines, watching and keeping games."""
