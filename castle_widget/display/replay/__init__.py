"""A game as a page that steps through it, with no kernel."""
