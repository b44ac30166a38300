"""What the solver's answers mean to a player: hints, move ratings, reviews and difficulty."""
