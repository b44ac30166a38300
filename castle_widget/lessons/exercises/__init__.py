"""The kinds of exercise, with one file for each."""
