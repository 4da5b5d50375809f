"""The Unicode bidirectional algorithm: which way each character runs, and the order of a line."""

import itertools
import re
from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")

_MAY_RUN_LEFTWARDS = re.compile(
    "[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)


def is_left_to_right(text: str) -> bool:
    return text.isascii() or not _MAY_RUN_LEFTWARDS.search(text)


def embedding_levels(paragraph: str) -> tuple[int, list[int]]:
    """The paragraph's level and each character's. Odd levels run from the right."""
    from bidi import get_base_level, get_display

    # python-bidi shows its levels only in this dump, one for each byte of UTF-8.
    dump = str(get_display(paragraph, debug=True))
    listed = dump[dump.rindex(" levels: [") : dump.rindex(" paragraphs: [")]
    by_byte = [int(level) for level in re.findall(r"\d+", listed)]
    starts = itertools.accumulate((len(character.encode()) for character in paragraph[:-1]), initial=0)
    return get_base_level(paragraph), [by_byte[start] for start in starts]


def visual_order(items: Sequence[Item], levels: Sequence[int]) -> list[Item]:
    """Rule L2: from the highest level down, reverse each stretch at that level or above."""
    order = list(range(len(items)))
    for level in range(max(levels, default=0), 0, -1):
        start = 0
        for turns, stretch in itertools.groupby([levels[index] >= level for index in order]):
            end = start + len(list(stretch))
            if turns:
                order[start:end] = order[start:end][::-1]
            start = end
    return [items[index] for index in order]
