"""What the tile race adds to validation."""

from collections.abc import Sequence
from functools import cached_property

from pnp.diagnostics import Place, article
from pnp.games.tile_race.analysis.one_layout import judge
from pnp.games.tile_race.analysis.survey import survey_layouts
from pnp.games.tile_race.engine import TileRaceEngine, make_engine
from pnp.games.tile_race.schema import read_race
from pnp.play.bots.names import barred_name
from pnp.playtest.validation.analyst import Analysis, Analyst, Effort, Restraint
from pnp.spec.model.document import KeyPath
from pnp.spec.model.game import Game
from pnp.spec.model.layout import Layout

_MIX = ()
"""Stands for the items of the tunnel tiles, whatever the spec calls them."""
_HAND = ("rules", "hand")
_REMEDIES: dict[tuple[str, bool], tuple[KeyPath, str]] = {
    ("first_player_share", True): (
        _MIX,
        "swap some tiles that run straight across for dead ends, so that a lead is less safe",
    ),
    ("first_player_share", False): (_MIX, "swap some curves for straights, so that the first move counts"),
    ("draws", True): (_MIX, "mix in more tiles with two segments, which can cross a rival"),
    ("draws", False): (_MIX, "use fewer straights, and fewer tiles with two segments"),
    ("intended_endings", False): (_MIX, "mix in more tiles with two segments, which get past a block"),
    ("wasted_draws", True): (_MIX, "use fewer tiles that seldom fit; `pnp simulate` shows which"),
    ("turns", True): (_MIX, "use more straights, or take a row off the board"),
    ("turns", False): (_MIX, "use fewer straights, or add a row to the board"),
    ("stuck_turns", True): (_HAND, "deal a larger hand, or set `edges: free`"),
    ("forced_turns", True): (_HAND, "deal a larger hand, or use more kinds of tile"),
    ("lead_changes", False): (
        _MIX,
        "add curves and tiles with two segments, which let the side behind block",
    ),
    ("skill", False): (_HAND, "deal a larger hand, or use more kinds of tile, so that choices matter"),
}


class TileRaceAnalyst(Analyst):
    """Judges one tile race's layouts, and knows which line to change for a missed target."""

    def __init__(self, game: Game) -> None:
        self.game, self.race = game, read_race(game)

    @cached_property
    def engine(self) -> TileRaceEngine:
        return make_engine(self.game)

    def judge(self, layout: Layout, effort: Effort) -> Analysis:
        return judge(self.engine, layout, effort)

    def survey(self, effort: Effort) -> Analysis:
        return survey_layouts(self.game, self.engine, effort)

    def restraints(self) -> Sequence[Restraint]:
        discard, *tile_words = self.engine.action_kinds
        never_discards = Restraint(
            "strategy",
            barred_name("greedy", discard),
            "discards only when nothing fits",
            self.game.place(*_HAND),
            "a smaller hand, or more awkward tiles, would make discarding a real choice",
        )
        tiles = [
            Restraint(
                "component",
                barred_name("greedy", word),
                f"never places {article(kind.name)} `{kind.name}`",
                self.game.item_place(self.race.tunnel_tiles, kind.name),
                "keep it as a poor draw, or change its count or its paths so that it matters",
            )
            for kind, word in zip(self.race.kinds, tile_words, strict=True)
            if 0 < kind.count < self.race.tiles and kind.segments
        ]
        return [never_discards, *tiles]

    def remedy(self, measure: str, too_high: bool) -> tuple[Place, str] | None:
        if not (found := _REMEDIES.get(("turns" if measure.startswith("turns_") else measure, too_high))):
            return None
        path, advice = found
        if (measure, too_high) == ("draws", True) and self.race.rules.stalemate == "draw":
            advice = f"set `stalemate: farthest`, so that a blocked game has a winner, or {advice}"
        if path:
            return self.game.place(*path), advice
        mix = self.game.place("components", self.race.tunnel_tiles, "items")
        return mix, f"{advice}; `pnp tune` can find the mix for you"


def make_analyst(game: Game) -> TileRaceAnalyst:
    return TileRaceAnalyst(game)
