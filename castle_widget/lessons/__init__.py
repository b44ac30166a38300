"""Lessons: steps and their goals, marking, results, puzzles and the built-in course."""
