"""`replay`: a game to step through in a cell, or on a page that needs no Python."""

from __future__ import annotations

from ..coach.plans import Plan
from ..coach.reviews import Review
from ..display.replay.element import checked_title, save_page
from ..display.replay.page import output_html, page_html
from ..display.replay.story import Story, story_of
from ..formats.files import FilePath
from ..model.game import Game
from ..solver import Analysis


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
    return Replay(story_of(subject), "" if title is None else checked_title(title))


class Replay:
    """What `replay` returns. It keeps the game as it was then, whatever is played later."""

    def __init__(self, story: Story, title: str) -> None:
        self._story = story
        self._title = title

    def save(self, path: FilePath) -> None:
        """Write the replay as one page, which opens from disk in any browser.

        Args:
            path: The file, whose name ends in .html or .htm. An earlier replay is replaced.

        Raises:
            CastleError: If the name has another ending, if the file holds something other than a
                replay, or if it cannot be written.
        """
        save_page(path, "replay", page_html(self._story, self._title))

    def __repr__(self) -> str:
        return f"<Replay of {self._story.name}>"

    def _repr_html_(self) -> str:
        return output_html(self._story, self._title)


def replay_page(game: Game) -> str:
    """The text of the file that `replay(game).save` writes, for a board to offer as a download."""
    return page_html(story_of(game), "")
