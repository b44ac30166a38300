"""A person's work on disk: the game log, autosave files and the user's folder."""
