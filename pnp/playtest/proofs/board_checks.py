"""Checks any board that has content, with no need of rules: what can be reached, how far, and how evenly."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from pnp.diagnostics import Finding, counted, listed, possessive
from pnp.playtest.proofs.board_routes import Routes
from pnp.playtest.proofs.board_symmetry import symmetries
from pnp.spec.maps.board_map import BoardMap, MapSquare
from pnp.spec.maps.reading import board_map, grid_boards
from pnp.spec.model.game import Game, title_of
from pnp.spec.model.scene import Square

Starts = Mapping[str, Sequence[Square]]
"""Where each side begins."""

_MAX_TOLD = 8
_MAX_SIDES = 12
_LEAST_CUT_OFF = 3
_LEAST_SHARE_CUT_OFF = 0.1
_UNEVEN_SHARE = 0.1
_MAX_MISFITS = 3


def board_faults(game: Game) -> Iterator[Finding]:
    """What makes a board unplayable. It is quick, for every build."""
    for name in grid_boards(game):
        if not (board := board_map(game, name)).is_blank:
            yield from _Survey(game, name, board, {}).sealed_starts()
            yield from _endless_jumps(board)


def board_findings(game: Game) -> Iterator[Finding]:
    """What a designer would want to know of each board."""
    for name in grid_boards(game):
        if not (board := board_map(game, name)).is_blank:
            survey = _Survey(game, name, board, {})
            yield from (*survey.unreachable(), *survey.distances())
            if not board.tracks:  # Pieces follow the numbers, whatever the lie of the land.
                yield from (*survey.choke_points(), *survey.symmetry())


def start_distances(game: Game, name: str, starts: Starts) -> Iterator[Finding]:
    """How far the starts that a family's rules give are from what matters, if the map marks none."""
    squares = (board := board_map(game, name)).squares.values()
    if any(square.goal or square.text for square in squares) and not any(square.start for square in squares):
        on_board = {side: [at for at in each if at in board.squares] for side, each in starts.items()}
        yield from _Survey(game, name, board, on_board).distances()


class _Survey:
    """The checks of one board, which share its routes."""

    def __init__(self, game: Game, name: str, board: BoardMap, rules_starts: Starts) -> None:
        self._game, self._name, self._board = game, name, board
        marked: dict[str, list[Square]] = {}
        for at, square in board.squares.items():
            if square.start:
                marked.setdefault(square.start, []).append(at)
        self._starts = marked or rules_starts
        self._goals = [square for square in board.squares.values() if square.goal]

    @cached_property
    def _routes(self) -> Routes:
        return Routes(self._board)

    def sealed_starts(self) -> Iterator[Finding]:
        board = self._board
        is_whole = len(board.squares) == board.grid.columns * board.grid.rows
        blocks = [s.blocks for s in board.squares.values()] + [line.kind.blocks for line in board.edge_lines]
        if not self._starts or (is_whole and not any(blocks)):
            return
        region_of = {at: region for region in self._routes.regions for at in region}
        goals = {goal.square for goal in self._goals if not goal.blocks}
        for side, starts in list(self._starts.items())[:_MAX_SIDES]:
            rivals = {at for other, squares in self._starts.items() if other != side for at in squares}
            faults = ((at, self._sealing(region_of.get(at), goals, rivals)) for at in starts)
            for at, cause in [(at, cause) for at, cause in faults if cause][:_MAX_TOLD]:
                square = self._board.squares[at]
                message = f"{possessive(self._side(side))} start at {square.name} {cause}"
                hint = "open a way from it, or move the start"
                evidence = {"board": self._name, "side": side, "square": square.name}
                yield square.place.finding("error", "sealed-start", message, hint, evidence=evidence)

    def _sealing(self, region: set[Square] | None, goals: set[Square], rivals: set[Square]) -> str:
        """Why a start in this region is sealed off, or blank."""
        if region is None:
            return "is on a square that blocks"
        if len(region) == 1 < len(self._board.squares):
            return "is sealed off: no step leads from it"
        if goals:
            return "" if goals & region else "is sealed off from every goal"
        if rivals & region or len(region) == len(self._routes.regions[0]):
            return ""
        return f"is sealed off in a region of {counted(len(region), 'square')}"

    def unreachable(self) -> Iterator[Finding]:
        starts = {at for squares in self._starts.values() for at in squares} & self._routes.steps.keys()
        regions = self._routes.regions
        lost = [region for region in regions if not region & starts] if starts else regions[1:]
        origin = "any start" if starts else "the rest of the board"
        for index, region in enumerate(lost[:_MAX_TOLD]):
            squares = self._in_order(region)
            message = f"{self._few(squares)} cannot be reached from {origin}"
            if index == _MAX_TOLD - 1 < len(lost) - 1:
                message += f", nor can {counted(len(lost) - _MAX_TOLD, 'smaller region')}"
            hint = "open a way in, unless that is meant"
            evidence = {"board": self._name, "squares": [square.name for square in squares]}
            yield squares[0].place.finding("warning", "unreachable-region", message, hint, evidence=evidence)
        for goal in [goal for goal in self._goals if goal.blocks][:_MAX_TOLD]:
            message = f"the goal {self._called(goal)} cannot be reached, since it blocks"
            yield goal.place.warning("unreachable-region", message, "give that square `blocks: no`")

    def distances(self) -> Iterator[Finding]:
        """To the goals, or where there are none, to the squares that have a name."""
        named = [square for square in self._board.squares.values() if square.text and not square.start]
        sides = list(self._starts)[:_MAX_SIDES]
        costs = {side: self._routes.costs_from(self._starts[side]) for side in sides}
        goals = [goal for goal in self._goals or named if any(goal.square in each for each in costs.values())]
        for goal in goals[:_MAX_TOLD]:
            yield self._distance(goal, {side: costs[side].get(goal.square) for side in sides})
        shared = [goal for goal in goals if all(goal.square in each for each in costs.values())]
        if not (self._goals and shared):
            return
        totals = {side: sum(costs[side][goal.square] for goal in shared) for side in sides}
        near, far = min(sides, key=totals.__getitem__), max(sides, key=totals.__getitem__)
        if (lead := totals[far] - totals[near]) >= max(1, _UNEVEN_SHARE * totals[far]):
            what = self._called(shared[0]) if len(shared) == 1 else f"the {len(shared)} goals in all"
            message = f"the board favours {self._side(near)}, which is {self._far(lead)} nearer {what}"
            message += f" than {self._side(far)}"
            hint = (
                "move a start or a goal, or change the terrain between them, unless the rules make up for it"
            )
            place, evidence = (
                self._board.squares[self._starts[near][0]].place,
                {"board": self._name, "totals": totals},
            )
            yield place.finding("warning", "uneven-distance", message, hint, evidence=evidence)

    def _distance(self, goal: MapSquare, costs: dict[str, float | None]) -> Finding:
        reached = sorted((cost, side) for side, cost in costs.items() if cost is not None)
        (least, near), (most, far), what = reached[0], reached[-1], self._called(goal)
        evidence = {"board": self._name, "square": goal.name, "costs": costs}
        if barred := [self._side(side) for side, cost in costs.items() if cost is None]:
            message = f"{listed(barred)} cannot reach {what}, and {self._side(near)} can"
            return goal.place.finding(
                "warning", "uneven-distance", message, "open a way to it", evidence=evidence
            )
        if least == most:
            whose = possessive(self._side(near)) if len(costs) == 1 else "each side's"
            message = f"{whose} start is {self._far(least)} from {what}"
        else:
            figures = listed(f"{cost:.4g} for {self._side(side)}" for cost, side in reached)
            lead = f"{self._far(most - least)} nearer {what} than {possessive(self._side(far))}"
            message = f"{possessive(self._side(near))} start is {lead}: {figures}"
        return goal.place.finding("note", "goal-distance", message, "", evidence=evidence)

    def choke_points(self) -> Iterator[Finding]:
        """Those that touch are told as one passage."""
        least = max(_LEAST_CUT_OFF, _LEAST_SHARE_CUT_OFF * len(self._routes.steps))
        cuts = {at: cut for at, cut in self._routes.choke_points().items() if cut >= least}
        for _ in range(_MAX_TOLD):
            if not cuts:
                return
            passage = [max(cuts, key=cuts.__getitem__)]
            cut = cuts.pop(passage[0])
            for at in passage:
                passage += [other for other in self._routes.steps[at] if cuts.pop(other, 0)]
            squares = self._in_order(set(passage))
            message = f"the only way to {counted(cut, 'square')} of the board is through {self._few(squares)}"
            hint = "one piece there can hold it; open a second way, unless that is meant"
            evidence = {"board": self._name, "squares": [square.name for square in squares], "cut_off": cut}
            yield squares[0].place.finding("note", "choke-point", message, hint, evidence=evidence)

    def symmetry(self) -> Iterator[Finding]:
        found = sorted(symmetries(self._board), key=lambda each: len(each.misfits))
        exact = list(dict.fromkeys(each.name for each in found if not each.misfits))
        place, hint = self._game.place("components", self._name), ""
        message = f"`{self._name}` is not symmetric"
        evidence, gist = {"board": self._name, "symmetries": exact}, ""
        if exact:
            gist = f"`{self._name}` is symmetric"
            message = f"{gist}: it is the same when {', or '.join(exact)}"
        elif found and len(misfits := found[0].misfits) <= _MAX_MISFITS:
            names = (sorted({self._board.grid.name(at) for at in pair}) for pair in misfits)
            message += (
                f", but would be the same when {found[0].name} if not for {'; '.join(map(listed, names))}"
            )
            hint = "make those squares alike, if it is meant to be"
            place = next((s.place for s in map(self._board.squares.__getitem__, misfits[0]) if s.kind), place)
        yield place.finding("note", "board-symmetry", message, hint, evidence=evidence, gist=gist)

    def _in_order(self, squares: set[Square]) -> list[MapSquare]:
        return [self._board.squares[at] for at in sorted(squares, key=lambda at: (-at.row, at.column))]

    def _few(self, squares: list[MapSquare]) -> str:
        if len(squares) > 5:
            return f"{', '.join(square.name for square in squares[:4])} and {len(squares) - 4:,} more squares"
        return listed(map(self._called, squares))

    def _called(self, square: MapSquare) -> str:
        if square.text:
            return f"{' '.join(square.text.split())[:40]} ({square.name})"
        return (
            f"the {title_of(square.kind).lower()} at {square.name}"
            if square.goal and square.kind
            else square.name
        )

    def _side(self, side: str) -> str:
        return self._game.side_title(side) if side in self._game.sides else title_of(side)

    @cached_property
    def _steps_are_alike(self) -> bool:
        return all(cost == 1 for steps in self._routes.steps.values() for cost in steps.values())

    def _far(self, cost: float) -> str:
        return f"{cost:.4g} {'step' if self._steps_are_alike else 'movement point'}{'s' * (cost != 1)}"


def _endless_jumps(board: BoardMap) -> Iterator[Finding]:
    for track in board.tracks:
        left = dict(track.jumps)
        while left:
            way = [next(iter(left))]
            while way[-1] in left:
                way.append(left.pop(way[-1]))
            if way[-1] in way[:-1]:
                loop = " to ".join(map(str, way[way.index(way[-1]) :][:10]))
                message, hint = (
                    f"the jumps of `{track.name}` go round in a circle: {loop}",
                    "remove one of them",
                )
                yield track.place.warning("endless-jumps", message, hint)
