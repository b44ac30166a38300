"""The games themselves, in plain Python: cards, variants, positions, moves and rules."""
