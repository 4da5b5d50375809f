"""The paths on a tile, as sets of ports.

Ports are numbered clockwise from the left of the top edge. With one port to an edge, a square tile's
are N = 0, E = 1, S = 2 and W = 3. A segment is the set of ports that it joins.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from pnp.spec.model.values import BadValue

COMPASS = "NESW"
Segment = frozenset[int]
Segments = frozenset[Segment]
MAX_PATHS = 24
STOPS = {"town": 0, "city": 1, "city2": 2, "city3": 3, "city4": 4}
"""What a path may pass through, and how many places for tokens each has."""


class TilePath(NamedTuple):
    """One path as it is drawn: the ports that it joins, and any of `STOPS` on it."""

    ports: Segment
    stop: str = ""


TilePaths = frozenset[TilePath]


@dataclass(frozen=True)
class PortRing:
    """The ports around one kind of tile, and the turns that it may take, in edges clockwise."""

    edges: int = 4
    ports_per_edge: int = 1
    turns: tuple[int, ...] = (0, 1, 2, 3)

    @property
    def ports(self) -> int:
        return self.edges * self.ports_per_edge

    def parse(self, paths: Iterable[str]) -> Segments:
        """Reads the ports that each path joins, for rules to which a town is no matter."""
        return frozenset(path.ports for path in self.tile_paths(paths) if path.ports)

    def tile_paths(self, paths: Iterable[str]) -> TilePaths:
        """Reads `NS` on a four-sided tile with one port to an edge, and `05`, `0-11` or `0-town-3` on any."""
        found: set[TilePath] = set()
        for typed in paths:
            words = typed.strip().split("-")
            stops = [word.lower() for word in words if word.lower() in STOPS]
            if stops[1:]:
                raise BadValue(f"`{typed}` has more than one town or city", "give each a path of its own")
            rest = "-".join(word for word in words if word.lower() not in STOPS)
            ports = self._ports_of(rest, typed) if rest or not stops else []
            if len(set(ports)) < len(ports):
                raise BadValue(
                    f"`{typed}` repeats an opening of this tile", "name each opening once in a path"
                )
            if (path := TilePath(frozenset(ports), "".join(stops))) in found:
                raise BadValue(f"this tile has the path `{typed}` twice", "remove one")
            if len(found) == MAX_PATHS:
                raise BadValue(
                    f"this tile has more than {MAX_PATHS} paths", "join those that meet, as in `0-2-4`"
                )
            found.add(path)
        return frozenset(found)

    def _ports_of(self, path: str, typed: str) -> list[int]:
        text = path.strip().upper()
        takes_letters = self.ports == len(COMPASS)
        if takes_letters and re.fullmatch("[NESW](-?[NESW])*", text):
            return [COMPASS.index(letter) for letter in text.replace("-", "")]
        if re.fullmatch(r"[0-9]{1,40}(-[0-9]{1,2})*", text):
            words = text.split("-") if "-" in text or self.ports > 10 else list(text)
            if all(int(word) < self.ports for word in words):
                return [int(word) for word in words]
        hint = (
            "use the letters N, E, S and W for the edges that it joins, such as `NS`"
            if takes_letters
            else f"join port numbers from 0 to {self.ports - 1}, clockwise from the top, such as `0-3`"
        )
        raise BadValue(f"`{typed}` is not a path", f"{hint}; a dash and `town` or `city` add one of those")

    def turned_ports(self, ports: Segment, turn: int) -> Segment:
        return frozenset((port + turn * self.ports_per_edge) % self.ports for port in ports)

    def turned(self, segments: Segments, turn: int) -> Segments:
        return frozenset(self.turned_ports(segment, turn) for segment in segments)

    def distinct_turns(self, segments: Segments) -> dict[int, Segments]:
        """Each different way that the tile can lie, by the smallest turn that gives it."""
        found: dict[Segments, int] = {}
        for turn in self.turns:
            found.setdefault(self.turned(segments, turn), turn)
        return {turn: shape for shape, turn in found.items()}

    def facing(self, port: int) -> int:
        """The neighbouring tile's port that this one meets."""
        edge, position = divmod(port, self.ports_per_edge)
        opposite_edge = (edge + self.edges // 2) % self.edges
        return (opposite_edge + 1) * self.ports_per_edge - 1 - position
