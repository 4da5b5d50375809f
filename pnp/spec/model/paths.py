"""The paths on a tile, as sets of ports.

Ports are numbered clockwise from the left of the top edge. With one port to an edge, a square tile's
are N = 0, E = 1, S = 2 and W = 3. A segment is the set of ports that it joins.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from pnp.spec.model.values import BadValue

COMPASS = "NESW"
Segment = frozenset[int]
Segments = frozenset[Segment]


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
        """Reads `NS` on a four-sided tile with one port to an edge, and `05` or `0-11` on any."""
        segments: list[Segment] = []
        used: list[int] = []
        for path in paths:
            ports = self._ports_of(path)
            used += ports
            if len(set(used)) < len(used):
                raise BadValue(
                    f"`{path}` repeats an opening of this tile",
                    "name each opening once; paths that meet are one path, such as `NES`",
                )
            segments.append(frozenset(ports))
        return frozenset(segments)

    def _ports_of(self, path: str) -> list[int]:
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
        raise BadValue(f"`{path}` is not a path", hint)

    def turned(self, segments: Segments, turn: int) -> Segments:
        step = turn * self.ports_per_edge
        return frozenset(frozenset((port + step) % self.ports for port in segment) for segment in segments)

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
