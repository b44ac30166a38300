"""The search that can prove a loss."""

from __future__ import annotations

from .inquiry import Inquiry
from .kernels.moves import cards_in_question, needs_swap
from .kernels.space import DRY, FULL
from .methods import ALL_RANKS, method
from .search import Search
from .steps import Steps
from .weights import first_weights

MEMORY_SHARE = 0.875


class Thorough:
    """A search that forgets the suits of loose cards, and recalls as much as it turns out to need.

    It tries real moves first, so a win is a real line. When those run dry it adds the swaps. Every
    real line is then a line of the search, so running dry again proves a loss. If it wins by
    swapping, it starts again with witnesses for the cards in question, or if they had them, knowing
    their suits. With every rank known it is an exact search, so this comes to an end.
    """

    def __init__(self, inquiry: Inquiry) -> None:
        self._inquiry = inquiry
        self._known_ranks = 0
        self.witnessed_cards = 0
        self._search = self._new_search()

    @property
    def is_out_of_memory(self) -> bool:
        return self._search.is_out_of_memory

    def running(self, nodes: int) -> Steps[None]:
        """Search until the inquiry is decided, or for that many more nodes."""
        inquiry = self._inquiry
        turn_end = inquiry.nodes + nodes
        while not self.is_out_of_memory:
            status = yield from inquiry.running(self._stage, self._search, turn_end - inquiry.nodes)
            if status == FULL:
                return
            if status == DRY:
                if not self._search.allow_swaps():
                    inquiry.note_outcome(self._stage, "proved a loss")
                    inquiry.note_loss(self._search)
                    return
            elif swaps := self._swaps_in_win():
                inquiry.note_outcome(self._stage, "won only by swapping suits")
                self._recall(swaps)
                del self._search  # before the next one takes its memory
                self._search = self._new_search()
            else:
                inquiry.note_win(self._search)
                return

    @property
    def _stage(self) -> str:
        if self._known_ranks == ALL_RANKS:
            return "exact search"
        if self.witnessed_cards:
            return "search with some suits"
        return "relaxed proof" if self._search.is_swapping else "search by rank"

    def _new_search(self) -> Search:
        return self._inquiry.search(
            method(known_ranks=self._known_ranks, witnessed_cards=self.witnessed_cards),
            first_weights(self._inquiry.position.variant),
            MEMORY_SHARE,
        )

    def _swaps_in_win(self) -> list[int]:
        path = self._search.winning_path() if self._search.is_swapping else []
        return [move for move in path if needs_swap(move)]

    def _recall(self, swaps: list[int]) -> None:
        """Forget less, so that the first of these swaps cannot fool the search again."""
        doubted = cards_in_question(swaps[0])
        if doubted & ~self.witnessed_cards:
            self.witnessed_cards |= doubted | self._search.contested_cards
        else:
            self._known_ranks |= sum(1 << rank for rank in range(14) if doubted >> 4 * rank & 15)
