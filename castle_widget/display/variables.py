"""What the user's notebook calls things, so that a line of code shown to them runs as it is."""

import sys


def variable_for(value: object) -> str | None:
    """The name of a variable in the notebook or script that holds this very object, if any does.

    If there are several, it is the one that was made first.
    """
    # IPython keeps the results of cells as _ and _7, but _ changes with the very next cell.
    names = (name for name, held in _variables().items() if held is value and name[:1] != "_")
    return next(names, None)


def expression_for(value: object) -> str | None:
    """As `variable_for`, or else "Out[7]" if the object has no name but was a cell's result."""
    outputs = _variables().get("Out")
    results = outputs.copy().items() if isinstance(outputs, dict) else ()
    cells = (f"Out[{number}]" for number, result in results if result is value)
    return variable_for(value) or next(cells, None)


def _variables() -> dict[str, object]:
    # Jupyter and marimo both run cells in the module __main__. The copy is made because a cell
    # may add a variable while a board's thread is reading them.
    return vars(sys.modules["__main__"]).copy()
