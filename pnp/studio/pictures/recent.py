"""A store that forgets what was least recently kept."""

from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar

Kept = TypeVar("Kept")


class Recent(Generic[Kept]):
    """Any thread may `get`, but only one at a time may `keep`."""

    def __init__(self, most: int) -> None:
        self._most, self._kept = most, OrderedDict[object, Kept]()

    def get(self, key: object) -> Kept | None:
        return self._kept.get(key)

    def keep(self, key: object, make: Callable[[], Kept]) -> Kept:
        """`make` is called only for a new key."""
        if key not in self._kept:
            self._kept[key] = make()
        self._kept.move_to_end(key)
        if len(self._kept) > self._most:
            self._kept.popitem(last=False)
        return self._kept[key]
