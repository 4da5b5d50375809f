"""A position in mid-game, drawn as a grid: which piece breaks which rule, and who can still win."""

import math
from collections.abc import Iterator, Sequence
from itertools import cycle

from pnp.diagnostics import Finding, Place, counted, does, possessive
from pnp.games.skirmish.analysis.crossing import Crossing
from pnp.games.skirmish.armies import CANNON, KINDS, MACHINE_GUN, RUNNER, SIDES, UNITS
from pnp.games.skirmish.engine import SkirmishEngine
from pnp.games.skirmish.layouts import BOMB, WALL, Drawn, draw_grid, wall_faults
from pnp.games.skirmish.schema import Skirmish
from pnp.playtest.validation.analyst import Analysis, Figure, nobody_can_win, position_outlook
from pnp.spec.model.game import title_of
from pnp.spec.model.layout import Layout
from pnp.spec.model.scene import Cue, Laid, Scene, Square, parse_square


def laid(skirmish: Skirmish, pieces: Sequence[Drawn]) -> tuple[Laid, ...]:
    """A letter says only what a unit acts as, so each takes the next such unit of its army.

    Bombs come last, to lie on their carriers.
    """
    armies = {(kind, seat): cycle(skirmish.army(seat, kind)) for kind in KINDS for seat in range(len(SIDES))}
    result = []
    for piece in sorted(pieces, key=lambda piece: piece.item == BOMB):
        side = None if piece.seat is None else SIDES[piece.seat]
        if piece.item in (WALL, BOMB):
            result.append(Laid(f"{piece.item}s", piece.item, piece.square, side))
        elif unit := next(armies[piece.item, piece.seat or 0], None):
            result.append(Laid(UNITS, unit.item, piece.square, side, unit.number))
    return tuple(result)


def fault_cues(findings: Sequence[Finding]) -> list[Cue]:
    squares = dict.fromkeys(f.evidence["square"] for f in findings if "square" in f.evidence)
    return [Cue("illegal", tuple(map(parse_square, squares)))] if squares else []


class PositionJudge:
    """Checks a drawn position against the rules."""

    def __init__(self, engine: SkirmishEngine, layout: Layout, pieces: list[Drawn]) -> None:
        self.engine, self.skirmish, self.layout, self.pieces = engine, engine.skirmish, layout, pieces
        self.walls = [piece.square for piece in self._all(WALL, None)]
        self.trench_rows = self.skirmish.trench_rows

    def _all(self, item: str, seat: int | None) -> list[Drawn]:
        return [piece for piece in self.pieces if (piece.item, piece.seat) == (item, seat)]

    def analyse(self) -> Analysis:
        findings = [*wall_faults(self.skirmish, self.layout, self._all(WALL, None))]
        for seat in range(len(SIDES)):
            findings += [*self._misplaced(seat), *self._miscounted(seat)]
        winners = [seat for seat in range(len(SIDES)) if self._has_won(seat)]
        if winners[1:]:
            rule = "is home as well as the other, but the game ends when the first arrives"
            findings.append(self._breaks(self._all(BOMB, winners[1])[0], rule, "move one of them back"))
        summary, cues, moves, can_win = [], fault_cues(findings), {}, {}
        for seat, side in enumerate(SIDES):
            sentence, route, moves[side] = self._outlook(seat)
            can_win[side] = seat in winners or (not winners and moves[side] is not None)
            summary += [sentence] if seat in winners or not winners else []
            cues += [Cue("arrow", route, side=side)] if route[1:] and not winners else []
        if not any(can_win.values()):
            findings.append(nobody_can_win(self.layout, "leave a bomb with a way to the trench"))
        measures: dict[str, object] = {"crossing_moves": moves, "can_win": can_win}
        if winners:
            measures["winner"] = SIDES[winners[0]]
        by_title = dict(zip(self.engine.titles, can_win.values(), strict=True))
        return Analysis(
            summary=tuple(summary),
            findings=tuple(findings),
            measures=measures,
            picture=draw_grid(self.skirmish, self.pieces),
            figures=(
                Figure(
                    "The position", Scene(laid(self.skirmish, self.pieces), tuple(cues)), " ".join(summary)
                ),
            ),
            is_set_up=False,
            outlook=position_outlook(by_title, self.engine.titles[winners[0]] if winners else None),
        )

    def _name(self, item: str, seat: int) -> str:
        return f"{possessive(self.engine.titles[seat])} {title_of(item).lower()}"

    def _breaks(self, piece: Drawn, rule: str, hint: str) -> Finding:
        assert piece.seat is not None
        message = f"{self._name(piece.item, piece.seat)} at {piece.square} {rule}"
        evidence = {"piece": piece.item, "side": SIDES[piece.seat], "square": str(piece.square)}
        return piece.place.finding("error", "misplaced-piece", message, hint, evidence=evidence)

    def _misplaced(self, seat: int) -> Iterator[Finding]:
        trench, held = self.trench_rows[seat], set()
        for piece in (piece for piece in self.pieces if piece.seat == seat):
            is_gun = piece.item in (CANNON, MACHINE_GUN)
            if piece.square in self.walls:
                yield self._breaks(piece, "is on a wall, which nothing may enter", "move one of them")
            elif (ground := self.skirmish.ground(piece.square)).blocks:
                yield self._breaks(piece, f"is on {ground.terrain}, which nothing may enter", "move it")
            elif is_gun and piece.square.row != trench:
                yield self._breaks(
                    piece, "has left its trench, which guns never do", f"put it in row {trench}"
                )
            elif is_gun and piece.square in held:
                yield self._breaks(piece, "shares its square with another gun", "give each gun its own lane")
            elif piece.item == BOMB and self._is_home(piece) and not self._is_carried(piece):
                rule = "lies in the enemy's trench, where only its carrier can take it"
                yield self._breaks(piece, rule, "put one of its runners on that square, or move the bomb")
            held |= {piece.square} if is_gun else set()

    def _miscounted(self, seat: int) -> Iterator[Finding]:
        """Guns may have been destroyed. Runners and the bomb never leave the board."""
        runners, title = len(self.skirmish.army(seat, RUNNER)), self.engine.titles[seat]
        allowed = {
            RUNNER: (runners, runners),
            BOMB: (1, 1),
            CANNON: (0, len(self.skirmish.army(seat, CANNON))),
            MACHINE_GUN: (0, len(self.skirmish.army(seat, MACHINE_GUN))),
        }
        for item, (fewest, most) in allowed.items():
            drawn, noun = self._all(item, seat), title_of(item).lower()
            if fewest <= len(drawn) <= most:
                continue
            place: Place = drawn[-1].place if drawn else self.layout.place
            hint = f"take {len(drawn) - most} away"
            if len(drawn) < fewest:
                hint = (
                    f"a {noun} never leaves the game: add the rest, at {self.skirmish.starts[seat]} if unsure"
                )
            yield place.finding(
                "error",
                "wrong-piece-count",
                f"{does(title, 'have')} {counted(len(drawn), noun)} on the board, and the army has {most}",
                hint,
                evidence={"piece": item, "side": SIDES[seat], "drawn": len(drawn), "army": most},
            )

    def _is_home(self, bomb: Drawn) -> bool:
        assert bomb.seat is not None
        return bomb.square.row == self.trench_rows[1 - bomb.seat]

    def _is_carried(self, bomb: Drawn) -> bool:
        """Or about to be: a runner on its square takes it up at the start of the next turn."""
        return any(runner.square == bomb.square for runner in self._all(RUNNER, bomb.seat))

    def _has_won(self, seat: int) -> bool:
        return any(self._is_home(bomb) and self._is_carried(bomb) for bomb in self._all(BOMB, seat))

    def _outlook(self, seat: int) -> tuple[str, tuple[Square, ...], float | None]:
        """A sentence, the bomb's route, and the moves that it still needs once it is carried."""
        title, bombs = self.engine.titles[seat], self._all(BOMB, seat)
        if self._has_won(seat):
            return f"{does(title, 'have')} won: the bomb is in the enemy's trench.", (), 0.0
        if not bombs or not self._all(RUNNER, seat):
            return f"{title} cannot win without a bomb and a runner.", (), None
        bomb = bombs[0]
        crossing = Crossing(
            self.engine.rules, self.engine.ground_with(self.walls), self.skirmish.carrier(seat)
        )
        moves, route = crossing.moves_from(bomb.square), crossing.route_from(bomb.square)
        if moves == math.inf:
            return f"{title} cannot win: there is no way on from its bomb at {bomb.square}.", (), None
        if self._is_carried(bomb):
            state = f"its carrier at {bomb.square} needs"
        elif any(crossing.moves_from(runner.square) < math.inf for runner in self._all(RUNNER, seat)):
            state = f"once its bomb at {bomb.square} is recovered, it needs"
        else:
            return f"{title} cannot win: no runner can reach its bomb at {bomb.square}.", (), None
        return f"{title} can still win: {state} {moves:.2f} moves on average.", route, moves
