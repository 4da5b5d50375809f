"""The rules of a skirmish, written slowly and obviously, to check the kernels against.

It rolls nothing: each action is told what its die showed. Squares are (lane, row). Actions are tuples:
("place", lane), ("mark", unit), ("run",), ("step", square), ("shoot", unit), ("hand", unit),
("shift", lane) and ("fire",), where a unit is its index in `units`: South's army, then North's.
"""

from dataclasses import dataclass
from functools import cache

SOUTH, NORTH = 0, 1


@dataclass(eq=False)
class Unit:
    side: int
    kind: str
    figures: object
    hit_points: int
    square: tuple | None
    killed_this_round: bool = False


@cache
def end_squares(columns, rows, river_rows, river_cost, walls, start, points, winning_row):
    ends = set()

    def walk(path, points_left):
        lane, row = path[-1]
        if points_left == 0 or row == winning_row:
            ends.add(path[-1])
            return
        for step in ((lane + 1, row), (lane - 1, row), (lane, row + 1), (lane, row - 1)):
            cost = river_cost if step[1] in river_rows else 1
            on_board = 0 <= step[0] < columns and 0 <= step[1] < rows
            if on_board and step not in walls and step not in path and cost <= points_left:
                walk([*path, step], points_left - cost)

    walk([start], points)
    return frozenset(ends)


class Reference:
    def __init__(self, skirmish, walls):
        self.spec, self.rules, self.walls = skirmish, skirmish.rules, frozenset(walls)
        self.trench_rows = (0, skirmish.rows - 1)
        self.units = [
            Unit(side, kind, figures, figures.hit_points, self.start(side) if kind == "runner" else None)
            for side in (SOUTH, NORTH)
            for kind, _, figures in skirmish.army
        ]
        self.carriers = [self.runners(SOUTH)[0], self.runners(NORTH)[0]]
        self.dropped = [None, None]
        self.markers = [{}, {}]
        self.turns_to_come = []
        self.turns = self.rounds = 0
        self.acting = self.points = self.winner = None
        self.over = False

    def start(self, side):
        return tuple(self.spec.starts[side])

    def in_play(self, side=None):
        return [unit for unit in self.units if unit.hit_points > 0 and side in (None, unit.side)]

    def runners(self, side=None):
        return [unit for unit in self.in_play(side) if unit.kind == "runner"]

    def unplaced_gun(self):
        return next((unit for unit in self.in_play() if unit.square is None), None)

    def next_marker(self):
        """(side, marker) while any is still to be put on a card."""
        for side in (SOUTH, NORTH):
            names = [*range(1, self.rules.turns_per_round + 1), "X"]
            if self.rules.markers == "one-per-card":
                names = names[: len(self.in_play(side))]
            for name in names:
                if name not in self.markers[side]:
                    return side, name
        return None

    def to_move(self):
        if gun := self.unplaced_gun():
            return gun.side
        return self.acting.side if self.acting else self.next_marker()[0]

    def free_lanes(self, side):
        held = [unit.square[0] for unit in self.in_play(side) if unit.kind != "runner" and unit.square]
        return [lane for lane in range(self.spec.columns) if lane not in held]

    def ends(self, runner, points):
        winning_row = self.trench_rows[1 - runner.side] if runner in self.carriers else None
        board = (self.spec.columns, self.spec.rows, self.spec.river_rows, self.rules.river_cost)
        return end_squares(*board, self.walls, runner.square, points, winning_row)

    def pistol_squares(self, runner):
        squares = [runner.square]
        for across in (-1, 0, 1):
            for along in (-1, 0, 1):
                for distance in range(1, runner.figures.range + 1):
                    square = (runner.square[0] + across * distance, runner.square[1] + along * distance)
                    if square in self.walls:
                        break
                    squares.append(square)
        return squares

    def legal(self):
        index = self.units.index
        if self.over:
            return set()
        if gun := self.unplaced_gun():
            return {("place", lane) for lane in self.free_lanes(gun.side)}
        if not self.acting:
            side = self.to_move()
            taken = self.markers[side].values() if self.rules.markers == "one-per-card" else ()
            return {("mark", index(unit)) for unit in self.in_play(side) if unit not in taken}
        unit = self.acting
        if self.points:
            return {("step", square) for square in self.ends(unit, self.points)}
        if unit.kind != "runner":
            return {("fire",)} | {("shift", lane) for lane in self.free_lanes(unit.side)}
        actions, in_sight = {("run",)}, self.pistol_squares(unit)
        actions |= {("shoot", index(foe)) for foe in self.in_play(1 - unit.side) if foe.square in in_sight}
        carrier = self.carriers[unit.side]
        if carrier and carrier.square == unit.square:
            beside = [other for other in self.runners(unit.side) if other.square == unit.square]
            receivers = [other for other in beside if other is not unit] if carrier is unit else [unit]
            actions |= {("hand", index(receiver)) for receiver in receivers}
        return actions

    def die_for(self, action):
        """How many sides the action's die has; None if it rolls none."""
        if action[0] == "run":
            return self.rules.move_die
        return self.acting.figures.die if action[0] in ("shoot", "fire") else None

    def apply(self, action, roll=None):
        assert (roll is None) if self.die_for(action) is None else 1 <= roll <= self.die_for(action)
        verb, unit = action[0], self.acting
        if verb == "place":
            gun = self.unplaced_gun()
            gun.square = (action[1], self.trench_rows[gun.side])
            return
        if verb == "mark":
            side, name = self.next_marker()
            self.markers[side][name] = self.units[action[1]]
            if not self.next_marker():
                numbers = range(1, self.rules.turns_per_round + 1)
                self.turns_to_come = [(side, number) for number in numbers for side in (SOUTH, NORTH)]
                self.next_turn()
            return
        if verb == "run" and self.ends(unit, roll):
            self.points = roll
            return
        if verb == "step":
            unit.square = action[1]
            if unit in self.carriers and unit.square[1] == self.trench_rows[1 - unit.side]:
                self.winner, self.over = unit.side, True
                return
        elif verb == "shoot" and roll >= unit.figures.hits_on:
            self.hurt([(self.units[action[1]], unit.figures.damage)])
        elif verb == "hand":
            self.carriers[unit.side] = self.units[action[1]]
        elif verb == "shift":
            unit.square = (action[1], unit.square[1])
        elif verb == "fire":
            self.hurt(self.shell(unit, roll) if unit.kind == "cannon" else self.burst(unit, roll))
        self.next_turn()

    def ahead(self, gun, distance):
        return gun.square[0], gun.square[1] + (distance if gun.side == SOUTH else -distance)

    def shell(self, cannon, roll):
        lane, row = self.ahead(cannon, roll)
        hits = []
        for unit in self.in_play():
            if unit.square == (lane, row):
                hits.append((unit, cannon.figures.damage))
            elif abs(unit.square[0] - lane) <= 1 and abs(unit.square[1] - row) <= 1:
                hits.append((unit, cannon.figures.splash))
        return hits

    def burst(self, gun, roll):
        for distance in range(1, roll + 1):
            square = self.ahead(gun, distance)
            hits = [(runner, gun.figures.damage) for runner in self.runners() if runner.square == square]
            if hits or square in self.walls:
                return hits
        return []

    def hurt(self, hits):
        for unit, damage in hits:
            unit.hit_points = max(0, unit.hit_points - damage)
            if unit.hit_points > 0:
                continue
            unit.killed_this_round = True
            if unit is self.carriers[unit.side]:
                self.carriers[unit.side], self.dropped[unit.side] = None, unit.square
            if unit.kind == "runner":
                unit.square, unit.hit_points = self.start(unit.side), unit.figures.hit_points
            else:
                unit.square = None

    def recover_bombs(self, side):
        for runner in self.runners(side):
            if runner.square == self.dropped[side]:
                self.carriers[side], self.dropped[side] = runner, None
            if runner.square == self.dropped[1 - side]:
                self.dropped[1 - side] = self.start(1 - side)

    def next_turn(self):
        self.acting = self.points = None
        while self.turns_to_come:
            side, number = self.turns_to_come.pop(0)
            self.turns += 1
            self.recover_bombs(side)
            unit = self.markers[side].get(number)
            if unit and not unit.killed_this_round:
                self.acting = unit
                return
        self.rounds += 1
        self.over = self.rounds == self.rules.round_limit
        self.markers = [{}, {}]
        for unit in self.units:
            unit.killed_this_round = False
