"""The rules of a skirmish, written slowly and obviously, to check the kernels against.

It rolls nothing: each action is told what its dice showed. Squares are (lane, row). Actions are tuples:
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
def end_squares(costs, start, points, winning_row):
    """`costs` holds (square, cost) for each square that may be entered."""
    ends, costs = set(), dict(costs)

    def walk(path, points_left):
        lane, row = path[-1]
        if points_left == 0 or row == winning_row:
            ends.add(path[-1])
            return
        for step in ((lane + 1, row), (lane - 1, row), (lane, row + 1), (lane, row - 1)):
            if step in costs and step not in path and costs[step] <= points_left:
                walk([*path, step], points_left - costs[step])

    walk([start], points)
    return frozenset(ends)


class Reference:
    """`terrain` gives some squares a dict, with any of `cost`, `blocks` and `cover`."""

    def __init__(self, skirmish, walls, terrain=None):
        self.spec, self.rules, self.terrain = skirmish, skirmish.rules, terrain or {}
        self.walls = {*walls, *(square for square, kind in self.terrain.items() if kind.get("blocks"))}
        self.trench_rows = (0, skirmish.rows - 1)
        self.units = [
            Unit(u.seat, u.kind, u, u.hit_points, self.start(u.seat) if u.kind == "runner" else None)
            for u in skirmish.units
        ]
        squares = {(lane, row) for lane in range(skirmish.columns) for row in range(skirmish.rows)}
        self.costs = frozenset((square, self.cost(square)) for square in squares - self.walls)
        self.carriers = [self.runners(SOUTH)[0], self.runners(NORTH)[0]]
        self.dropped = [None, None]
        self.markers = [{}, {}]
        self.turns_to_come = []
        self.turns = self.rounds = 0
        self.acting = self.points = self.winner = None
        self.over = False

    def cost(self, square):
        usual = self.rules.river_cost if square[1] in self.spec.river_rows else 1
        return self.terrain.get(square, {}).get("cost", usual)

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
        held += [lane for lane, row in self.walls if row == self.trench_rows[side]]
        return [lane for lane in range(self.spec.columns) if lane not in held]

    def ends(self, runner, points):
        winning_row = self.trench_rows[1 - runner.side] if runner in self.carriers else None
        return end_squares(self.costs, runner.square, points, winning_row)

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

    def roll(self, die, dice=1):
        faces = [self.faces.pop(0) for _ in range(dice)]
        assert all(1 <= face <= die for face in faces)
        return sum(faces)

    def apply(self, action, faces=()):
        self.faces = list(faces)
        self.act(action)
        assert not self.faces

    def leader(self):
        if self.rules.initiative == "roll":
            south, north = (self.roll(self.rules.first_player_die) for _ in range(2))
            assert south != north
            return SOUTH if south > north else NORTH
        return (SOUTH, NORTH)[self.rounds % 2] if self.rules.initiative == "alternate" else SOUTH

    def act(self, action):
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
                first = self.leader()
                self.turns_to_come = [(side, number) for number in numbers for side in (first, 1 - first)]
                self.next_turn()
            return
        dice = unit.figures.move_die if verb == "run" else unit.figures.die
        if verb == "fire" and unit.figures.hits_on > dice.number:
            verb = "fire" if self.roll(dice.die, dice.number) >= unit.figures.hits_on else "miss"
        roll = self.roll(dice.die, dice.number) if verb in ("run", "shoot", "fire") else None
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
            damage, cover = damage - unit.figures.armour, self.terrain.get(unit.square, {}).get("cover", 0)
            if damage <= 0 or (cover and self.roll(self.rules.cover_die) <= cover):
                continue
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
