"""How an object finds its drawing, without importing the code that draws it.

An object's `_repr_html_` calls `html_of(self)`, and a module of `display` registers the function
that draws objects of that class. Importing the package imports those modules.
"""

from functools import singledispatch


@singledispatch
def html_of(thing: object) -> str:
    """The HTML that a cell shows for the object."""
    raise NotImplementedError(f"No HTML is registered for {type(thing).__name__}.")


@singledispatch
def svg_of(thing: object) -> str:
    """The object as an SVG picture."""
    raise NotImplementedError(f"No SVG is registered for {type(thing).__name__}.")
