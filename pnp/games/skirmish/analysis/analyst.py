"""What a skirmish adds to validation: exact crossings, positions, and the habits worth questioning."""

from collections.abc import Iterator, Sequence

from pnp.diagnostics import Finding, Place, agreeing, does
from pnp.games.skirmish import layouts
from pnp.games.skirmish.analysis.one_layout import SetUp, finite
from pnp.games.skirmish.analysis.position import PositionJudge, fault_cues
from pnp.games.skirmish.analysis.survey import Survey, stops_heat
from pnp.games.skirmish.armies import CANNON, MACHINE_GUN, RUNNER, SIDES, UNITS, Unit
from pnp.games.skirmish.engine import make_engine
from pnp.games.skirmish.kernels.translation import weapon_words
from pnp.games.skirmish.layouts import WALL, Drawn
from pnp.games.skirmish.presentation.roster import wall_pieces
from pnp.games.skirmish.proofs import armies_differ, move_die_place, wall_rows_place
from pnp.play.bots.names import barred_name
from pnp.playtest.validation.analyst import Analysis, Analyst, Effort, Figure, Restraint
from pnp.spec.model.game import Game
from pnp.spec.model.layout import Layout
from pnp.spec.model.scene import Scene

_DEADLIER = "make shooting count: more `damage` or `range`, or fewer `hit_points` for a runner"


class SkirmishAnalyst(Analyst):
    """Judges one skirmish's layouts, and knows which line to change for a missed target."""

    def __init__(self, game: Game) -> None:
        self.game, self.engine = game, make_engine(game)
        self.skirmish = self.engine.skirmish

    def judge(self, layout: Layout, effort: Effort) -> Analysis:
        pieces = layouts.read_pieces(self.skirmish, layout)
        if any(piece.item != WALL for piece in pieces):
            return PositionJudge(self.engine, layout, pieces).analyse()
        set_up = SetUp(self.engine, [piece.square for piece in pieces])
        findings = tuple(self._findings(layout, pieces, set_up))
        routes = dict(zip(SIDES, set_up.routes(), strict=True))
        summary, figures = [set_up.sentence()], [set_up.figure("Each side's route", *fault_cues(findings))]
        measures: dict[str, object] = {
            "crossing_moves": dict(zip(SIDES, map(finite, set_up.moves), strict=True)),
            "favoured": None if set_up.favoured is None else SIDES[set_up.favoured],
            "routes": {side: list(map(str, route)) for side, route in routes.items()},
        }
        if set_up.is_open:
            measures["first_home"] = first_home = set_up.first_home()
            summary += [
                f"{does(title, 'run')} {' '.join(map(str, route))}."
                for title, route in zip(self.engine.titles, routes.values(), strict=True)
            ]
            first = self.engine.titles[0]
            summary.append(
                f"With nobody shooting, {first}, moving first, {agreeing(first, 'arrive')} first "
                f"{first_home:.1%} of the time."
            )
            south, north = set_up.runs()
            scene = Scene(wall_pieces(set_up.walls), stops_heat(south.stops + north.stops))
            figures.append(Figure("Where the carriers stop", scene, "Where best play ends its moves."))
        picture = layouts.draw_grid(self.skirmish, pieces, list(routes.values()))
        return Analysis(tuple(summary), "proved", findings, measures, picture, tuple(figures))

    def _findings(self, layout: Layout, walls: list[Drawn], set_up: SetUp) -> Iterator[Finding]:
        yield from layouts.wall_faults(self.skirmish, layout, walls)
        place = layout.place_of(layouts.WALLS)
        for title, start, moves in zip(self.engine.titles, self.skirmish.starts, set_up.moves, strict=True):
            if finite(moves) is None:
                yield layouts.no_route(place, title, start)
        if set_up.is_lopsided and set_up.favoured is not None:
            slower = self.engine.titles[1 - set_up.favoured]
            yield place.finding(
                "warning",
                "lopsided-layout",
                f"this layout costs {slower} {abs(set_up.edge):.2f} more moves than the other side, "
                f"which makes its crossing {abs(set_up.edge) / min(set_up.moves):.0%} longer",
                f"move a wall off the route of {slower}, or let the favoured side move second",
                evidence=dict(zip(SIDES, set_up.moves, strict=True)),
                gist=f"{slower} has the longer way",
            )

    def survey(self, effort: Effort) -> Analysis:
        return Survey.of(self.engine, effort).analysis(wall_rows_place(self.game, self.skirmish))

    def restraints(self) -> Sequence[Restraint]:
        stacked = self.skirmish.rules.markers == "stack"
        restraints = [
            Restraint(
                "strategy",
                "carrier",
                "only ever runs the carrier and fires no shot",
                self.game.place("rules", "markers"),
                "allow one marker to a card (`markers: one-per-card`)" if stacked else _DEADLIER,
            )
        ]
        for item, word in weapon_words(self.skirmish).items():
            unit = self.skirmish.items[item]
            habit = f"never fires its {'pistol' if item == RUNNER else unit.noun}"
            place, hint = self.game.item_place(UNITS, item), self._stronger(unit)
            restraints.append(Restraint("component", barred_name("greedy", word), habit, place, hint))
        return restraints

    def _stronger(self, unit: Unit) -> str:
        """More damage is no use to a weapon that already kills a runner with one hit."""
        reach, carrier = "range" if unit.is_runner else "die", self.skirmish.carrier(1 - unit.seat)
        if unit.damage < carrier.hit_points + carrier.armour:
            return f"raise its `damage`, or try another `{reach}`"
        return f"one hit kills a runner already, so give it more targets: try another `{reach}`"

    def _uneven(self) -> tuple[Place, str]:
        if armies_differ(self.skirmish):
            return self.game.place("components", UNITS), "strengthen the weaker army; `pnp tune` can say how"
        if self.skirmish.rules.initiative == "roll":
            return self.game.place("components", "board"), "give both sides the same ground to cross"
        return (
            self.game.place("rules", "initiative"),
            "whoever leads a round shoots first and wins a level race: set `initiative: roll`, "
            "or play a game from each side",
        )

    def remedy(self, measure: str, too_high: bool) -> tuple[Place, str] | None:
        carrier = self.skirmish.carrier(0)
        runner, move_die = self.game.item_place(UNITS, carrier.item), move_die_place(self.game, carrier)
        too_slow = (runner, "give runners more `hit_points`, or use a larger `move_die`")
        remedies = {
            ("first_player_share", True): self._uneven(),
            ("first_player_share", False): self._uneven(),
            ("intended_endings", False): too_slow,
            ("draws", True): too_slow,
            ("turns_median", True): too_slow,
            ("turns_mean", True): too_slow,
            ("turns_median", False): (move_die, "use a smaller `move_die`, or give the board more rows"),
            ("turns_mean", False): (move_die, "use a smaller `move_die`, or give the board more rows"),
            ("stuck_turns", True): (
                self.game.place("rules", "turns_per_round"),
                f"give each side a unit for every turn of the round: add a `{RUNNER}`, `{CANNON}` or "
                f"`{MACHINE_GUN}`, or lower `turns_per_round`",
            ),
            ("lead_changes", False): (runner, _DEADLIER),
        }
        return remedies.get((measure, too_high))


def make_analyst(game: Game) -> SkirmishAnalyst:
    return SkirmishAnalyst(game)
