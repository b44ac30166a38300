"""Ready-made lessons: the course, puzzles and a player's own mistakes."""
