"""`Picture` and `Replay`, which users show and save. Their drawing is done in `display`."""
