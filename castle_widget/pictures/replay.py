"""`replay`: a game to step through in a cell, or on a page that needs no Python."""

from __future__ import annotations

import re

from ..coach.plans import Plan
from ..coach.reviews import Review
from ..display.replay.page import output_html, page_html
from ..display.replay.story import Story, story_of
from ..formats.files import FilePath, as_path, write_atomically
from ..model.errors import CastleError, quoted
from ..model.game import Game
from ..solver import Analysis

_LONGEST_TITLE = 200


def replay(subject: Game | Review | Plan | Analysis, *, title: str | None = None) -> Replay:
    """Make a game into something that anyone can step through, with no Python and no network.

    Args:
        subject: A `Game`, which is shown with its side lines and notes. A `Review` adds the
            losing move, why it lost, and the saving line. A plan or an `Analysis` is shown as its
            winning line, in parts.
        title: A heading of up to 200 characters. By default it is the game's name and deal number.

    Returns:
        A replay, which draws itself in a cell, and which `save` writes as one HTML file.

    Raises:
        CastleError: If the subject is of another kind, or the title is not such text.
    """
    return Replay(story_of(subject), _checked_title(title))


class Replay:
    """What `replay` returns. It keeps the game as it was then, whatever is played later."""

    def __init__(self, story: Story, title: str) -> None:
        self._story = story
        self._title = title

    def save(self, path: FilePath) -> None:
        """Write the replay as one page, which opens from disk in any browser.

        Args:
            path: The file, whose name ends in .html or .htm. An earlier one is replaced.

        Raises:
            CastleError: If the name has another ending, or the file cannot be written.
        """
        path = as_path(path)
        if path.suffix.lower() not in (".html", ".htm"):
            raise CastleError(
                f"A replay is saved as .html, not as {quoted(path.name)}. save(game, path) writes "
                "a saved game, and picture(game).save(path) writes .svg, .png or .gif."
            )
        write_atomically(path, page_html(self._story, self._title))

    def __repr__(self) -> str:
        return f"<Replay of {self._story.name}>"

    def _repr_html_(self) -> str:
        return output_html(self._story, self._title)


def replay_page(game: Game) -> str:
    """The text of the file that `replay(game).save` writes, for a board to offer as a download."""
    return page_html(story_of(game), "")


def _checked_title(title: object) -> str:
    if title is None:
        return ""
    if not isinstance(title, str):
        raise CastleError(f"A title is text, not {quoted(title)}.")
    if len(title) > _LONGEST_TITLE:
        raise CastleError(
            f"This title has {len(title):,} characters, and the most is {_LONGEST_TITLE}. "
            "Longer text can be a note at the start of the game."
        )
    if match := re.search("[\ud800-\udfff]", title):
        raise CastleError(f"This title holds {match[0]!a}, which is no character.")
    return " ".join(title.split())
