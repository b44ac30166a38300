"""The card finder: which card each foundation needs next."""

from ..model.cards import SUIT_CARDS
from ..model.variants import foundation_suits
from .feature import Feature


class Finder(Feature):
    name = "finder"

    def section(self) -> dict[str, str]:
        position = self.session.position
        piles = zip(foundation_suits(position.variant), position.heights, strict=True)
        return {
            f"f{number}": str(SUIT_CARDS[suit][height])
            for number, (suit, height) in enumerate(piles, 1)
            if height < position.variant.top_rank
        }
