"""Cards as a deck, and the sheets of images that it is cut from."""

import math
from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

from pnp.draw.drawing import Drawing
from pnp.export.tts.assets import Assets, sharpest_px_per_mm
from pnp.export.tts.table import State, TableObject, new_state, units

_MAX_COLUMNS, _MAX_ROWS = 10, 7
_SLOTS = _MAX_COLUMNS * _MAX_ROWS  # All are usable, since `BackIsHidden` is set.
_IDS_PER_SHEET = 100
_CARD_DEPTH = 3.06  # At scale 1. The width follows the image.
_TYPES = {"rounded": 0, "square": 1, "hex": 3, "round": 4}


class Card(NamedTuple):
    name: str
    front: Drawing
    back: Drawing

    @property
    def look(self) -> tuple[str, str]:
        return self.front.digest, self.back.digest


class Decks:
    """Numbers its sheets across the whole file."""

    def __init__(self, assets: Assets) -> None:
        self._assets = assets
        self._next_sheet: Callable[[], int] = count(1).__next__

    def deck(self, title: str, shape: str, cards: Sequence[Card]) -> TableObject:
        """Face down. Copies share a cell. A deck of one would not load, so that is a lone card."""
        distinct = list({card.look: card for card in cards}.values())
        sheets: dict[str, State] = {}
        ids: dict[tuple[str, str], int] = {}
        for start in range(0, len(distinct), _SLOTS):
            number, on_sheet = self._next_sheet(), distinct[start : start + _SLOTS]
            sheets[str(number)] = self._sheet(title, on_sheet) | {"Type": _TYPES[shape]}
            ids |= {card.look: _IDS_PER_SHEET * number + slot for slot, card in enumerate(on_sheet)}
        width, depth = map(units, cards[0].front.box.size)
        scale = (depth / _CARD_DEPTH, 1, depth / _CARD_DEPTH)

        def state(name: str, nickname: str, **fields: object) -> State:
            hidden = {"SidewaysCard": False, "HideWhenFaceDown": True}
            return new_state(name, nickname, scale, face_down=True) | hidden | fields

        def card_state(name: str, card: Card) -> State:
            number = str(ids[card.look] // _IDS_PER_SHEET)
            return state(
                name, card.name, Hands=True, CardID=ids[card.look], CustomDeck={number: sheets[number]}
            )

        if len(cards) == 1:
            return TableObject(card_state("CardCustom", cards[0]), width, depth)
        deck = state("DeckCustom", title, DeckIDs=[ids[card.look] for card in cards], CustomDeck=sheets)
        return TableObject(
            deck | {"ContainedObjects": [card_state("Card", card) for card in cards]}, width, depth
        )

    def _sheet(self, title: str, cards: Sequence[Card]) -> State:
        grid = _grid(len(cards), cards[0].front)
        backs = [card.back for card in cards]
        backs_differ = len({back.digest for back in backs}) > 1
        return {
            "FaceURL": self._assets.image(title, [card.front for card in cards], *grid),
            "BackURL": self._assets.image("back", backs, *grid)
            if backs_differ
            else self._assets.image("back", backs[:1]),
            "NumWidth": grid[0],
            "NumHeight": grid[1],
            "BackIsHidden": True,
            "UniqueBack": backs_differ,
        }


def _grid(total: int, cell: Drawing) -> tuple[int, int]:
    """The columns and rows that give the sharpest cells. Real files have no grid between 1 x 1 and 2 x 2."""
    if total == 1:
        return 1, 1
    grids = [(columns, max(2, math.ceil(total / columns))) for columns in range(2, _MAX_COLUMNS + 1)]
    return max((grid for grid in grids if grid[1] <= _MAX_ROWS), key=lambda g: sharpest_px_per_mm(cell, *g))
