"""What the package's answers look like in a cell."""
