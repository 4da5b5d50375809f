"""What a skirmish adds to validation: exact crossings, positions, and the habits worth questioning."""

from collections.abc import Iterator, Sequence

from pnp.diagnostics import Finding, Place
from pnp.games.skirmish import layouts
from pnp.games.skirmish.analysis.one_layout import SetUp, finite
from pnp.games.skirmish.analysis.position import Position, fault_cues
from pnp.games.skirmish.analysis.survey import Survey, stops_heat
from pnp.games.skirmish.engine import make_engine
from pnp.games.skirmish.layouts import WALL, Drawn
from pnp.games.skirmish.presentation.roster import wall_pieces
from pnp.games.skirmish.proofs import wall_rows_place
from pnp.games.skirmish.schema import CANNON, MACHINE_GUN, RUNNER, SIDES
from pnp.play.bots.names import barred_name
from pnp.playtest.validation.analyst import Analysis, Analyst, Effort, Figure, Restraint
from pnp.spec.model.game import Game, title_of
from pnp.spec.model.layout import Layout
from pnp.spec.model.scene import Scene

_DEADLIER = "make shooting count: more `damage` or `range`, or fewer `hit_points` for a runner"


class SkirmishAnalyst(Analyst):
    def __init__(self, game: Game) -> None:
        self.game, self.engine = game, make_engine(game)
        self.skirmish = self.engine.skirmish

    def judge(self, layout: Layout, effort: Effort) -> Analysis:
        pieces = layouts.read_pieces(self.skirmish, layout)
        if any(piece.item != WALL for piece in pieces):
            return Position(self.engine, layout, pieces).analyse()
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
                f"{title} runs {' '.join(map(str, route))}."
                for title, route in zip(self.engine.titles, routes.values(), strict=True)
            ]
            summary.append(
                f"With nobody shooting, {self.engine.titles[0]}, moving first, arrives first "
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
                f"these walls cost {slower} {abs(set_up.edge):.2f} more moves than the other side, "
                f"which makes its crossing {abs(set_up.edge) / min(set_up.moves):.0%} longer",
                f"move a wall off the route of {slower}, or let the favoured side move second",
                evidence=dict(zip(SIDES, set_up.moves, strict=True)),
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
        for item in dict.fromkeys(item for item, _, _ in self.skirmish.army):
            weapon = "pistol" if item == RUNNER else item
            hint = self._stronger(item)
            habit, place = f"never fires its {title_of(weapon).lower()}", self.game.item_place("units", item)
            restraints.append(Restraint("component", barred_name("greedy", weapon), habit, place, hint))
        return restraints

    def _stronger(self, item: str) -> str:
        """More damage is no use to a weapon that already kills a runner with one hit."""
        figures = {unit.item: unit.figures for unit in self.engine.roster.units}
        reach = "range" if item == RUNNER else "die"
        if figures[item].damage < figures[RUNNER].hit_points:
            return f"raise its `damage`, or try another `{reach}`"
        return f"one hit kills a runner already, so give it more targets: try another `{reach}`"

    def remedy(self, measure: str, too_high: bool) -> tuple[Place, str] | None:
        runner, move_die = self.game.item_place("units", RUNNER), self.game.place("rules", "move_die")
        too_slow = (runner, "give runners more `hit_points`, or use a larger `move_die`")
        remedies = {
            ("first_player_share", True): (
                self.game.place("rules", "first_player_die"),
                "one side leads every round, so it shoots first and wins a level race: play a game from each "
                "side, or choose a layout that gives the second player the shorter way",
            ),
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
