"""A search as a tree that can be grown and explored, with no kernel."""
