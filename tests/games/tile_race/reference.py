"""The rules of a tile race, written the slow and obvious way, to compare the kernels with.

It shares no code with them. Squares are (column, row); a tile is a set of segments, each a set of letters.
"""

from collections import Counter

SOUTH, NORTH = 0, 1
STEP = {"N": (0, 1), "E": (1, 0), "S": (0, -1), "W": (-1, 0)}
OPPOSITE = {"N": "S", "E": "W", "S": "N", "W": "E"}
CLOCKWISE = {"N": "E", "E": "S", "S": "W", "W": "N"}
QUARTER_TURNS = {"any": (0, 1, 2, 3), "half": (0, 2), "none": (0,)}


def turned(paths, quarter_turns):
    for _ in range(quarter_turns):
        paths = [[CLOCKWISE[edge] for edge in path] for path in paths]
    return frozenset(frozenset(path) for path in paths)


def beside(square, edge):
    return square[0] + STEP[edge][0], square[1] + STEP[edge][1]


def is_open(tile, edge):
    return any(edge in segment for segment in tile)


class Field:
    """The board: `trenches` maps a square to `o` or `.`, and `tiles` maps a square to its tile."""

    def __init__(self, game):
        rocks = game.document.data["components"]["board"]["squares"]
        self.blocked = {("abcdefgh".index(name[0]), int(name[1:])) for name in rocks}
        board, tiles = game.components["board"], game.components["tunnel-tiles"]
        self.columns, self.rows = board.columns, board.rows
        self.must_match = game.rules.edges == "match"
        self.home_row = {SOUTH: 0, NORTH: self.rows - 1}
        self.trenches, self.tiles = {}, {}
        self.ways = {}
        for kind, item in tiles.items.items():
            ways = self.ways[kind] = {}
            for turn in QUARTER_TURNS[tiles.turns]:
                if turned(item.paths, turn) not in ways.values():
                    ways[turn] = turned(item.paths, turn)
        for square, words in game.rules.laid_tiles.items():
            kind, turn_deg = f"{words} 0".split()[:2]
            self.tiles[tuple(square)] = turned(tiles.items[kind].paths, int(turn_deg) // 90)

    def empty_squares(self):
        squares = [(column, row) for row in range(1, self.rows - 1) for column in range(self.columns)]
        return [square for square in squares if square not in self.tiles and square not in self.blocked]

    def network(self, tiles, square, segment):
        found, waiting = {(square, segment)}, [(square, segment)]
        while waiting:
            square, segment = waiting.pop()
            for edge in segment:
                there = beside(square, edge)
                for other in tiles.get(there, ()):
                    if OPPOSITE[edge] in other and (there, other) not in found:
                        found.add((there, other))
                        waiting.append((there, other))
        return found

    def trench_tiles_reached(self, network, seat):
        squares = {beside(square, edge) for square, segment in network for edge in segment}
        return {self.trenches[s] for s in squares if s in self.trenches and s[1] == self.home_row[seat]}

    def belongs_to(self, network, seat):
        return "o" in self.trench_tiles_reached(network, seat)

    def tunnel(self, seat):
        found = set()
        for square, tile in self.tiles.items():
            for segment in tile:
                if (square, segment) not in found and self.belongs_to({(square, segment)}, seat):
                    found |= self.network(self.tiles, square, segment)
        return found

    def broken_rules(self, seat, square, tile, enemy_tunnel=None):
        """The numbers of the rules of placing that this would break."""
        after = self.tiles | {square: tile}
        networks = [self.network(after, square, segment) for segment in tile]
        mine = [network for network in networks if self.belongs_to(network, seat)]
        enemy_tunnel = self.tunnel(1 - seat) if enemy_tunnel is None else enemy_tunnel
        broken = set()
        if not mine:
            broken.add(1)
        if any(network & enemy_tunnel for network in mine):
            broken.add(2)
        if not self.matches(square, tile):
            broken.add(5)
        return broken

    def matches(self, square, tile):
        for edge in STEP:
            neighbour = self.tiles.get(beside(square, edge))
            if neighbour is None or not self.must_match:
                continue
            if is_open(tile, edge) != is_open(neighbour, OPPOSITE[edge]):
                return False
        return True

    def placements(self, seat, kinds):
        """Every legal (kind, quarter turns, square)."""
        enemy_tunnel = self.tunnel(1 - seat)
        # Rule 1 needs a way in, so other squares are not worth trying.
        ways_in = {beside(square, edge) for square, segment in self.tunnel(seat) for edge in segment}
        ways_in |= {beside(square, "NS"[seat]) for square, mark in self.trenches.items() if mark == "o"}
        for square in ways_in.intersection(self.empty_squares()):
            for kind in kinds:
                for turn, tile in self.ways[kind].items():
                    if self.matches(square, tile) and not self.broken_rules(seat, square, tile, enemy_tunnel):
                        yield kind, turn, square

    def rows_dug(self, seat):
        return max((abs(square[1] - self.home_row[seat]) for square, _ in self.tunnel(seat)), default=0)

    def has_crossed(self, seat):
        return bool(self.trench_tiles_reached(self.tunnel(seat), 1 - seat))


class Reference:
    """A whole game. It has no luck of its own: `deal` and `draw` are told what came up, and check it."""

    def __init__(self, game, solo=False):
        self.field, self.stalemate = Field(game), game.rules.stalemate
        self.hand_size, self.turn_limit = game.rules.hand, game.rules.turn_limit
        self.diggers = (SOUTH,) if solo else (SOUTH, NORTH)
        self.trench_box = Counter({"o": game.items("trench-tiles")["outlet"].count})
        self.trench_box["."] = game.items("trench-tiles")["plain"].count
        self.trench_hands = [Counter(), Counter()]
        self.bag = +Counter({kind: item.count for kind, item in game.items("tunnel-tiles").items()})
        self.bag -= Counter(words.split()[0] for words in game.rules.laid_tiles.values())
        self.discards = Counter()
        self.hands = [Counter(), Counter()]
        self.seat = NORTH  # Whoever lays the first trench tile digs second.
        self.turns = 0
        self.ending = None
        self.owed = []

    def deal(self, south, north):
        self.trench_hands = [Counter(south), Counter(north)]
        assert len(south) == len(north) == self.field.columns
        assert Counter(south) + Counter(north) <= self.trench_box

    @property
    def laying_trenches(self):
        return len(self.field.trenches) < 2 * self.field.columns

    def legal(self):
        if self.ending:
            return set()
        if self.laying_trenches:
            squares = [(column, self.field.home_row[self.seat]) for column in range(self.field.columns)]
            empty = [square for square in squares if square not in self.field.trenches]
            return {("trench", mark, square) for mark in +self.trench_hands[self.seat] for square in empty}
        placements = self.field.placements(self.seat, +self.hands[self.seat])
        return {("discard",)} | {("place", *placement) for placement in placements}

    def play(self, action):
        """Leaves in `owed` the seats that must now draw, in order."""
        if action[0] == "trench":
            self._lay_trench(*action[1:])
            return
        self.turns += 1
        if action[0] == "discard":
            self.discards += self.hands[self.seat]
            self.hands[self.seat] = Counter()
            self._refill()
            self.owed += [self.seat] * self.hand_size
        else:
            self._place(*action[1:])
        if not self.ending and self.turns == self.turn_limit:
            self.ending = (None, "turn limit")
        if not self.ending:
            self.seat = self.diggers[self.turns % len(self.diggers)]
            self.owed.append(self.seat)

    def _lay_trench(self, mark, square):
        self.field.trenches[square] = mark
        self.trench_hands[self.seat][mark] -= 1
        self.seat = 1 - self.seat
        if not self.laying_trenches:
            self.seat = SOUTH
            self.owed = [seat for seat in self.diggers for _ in range(self.hand_size)] + [SOUTH]
            self._end_if_nobody_can_dig()

    def _place(self, kind, turn, square):
        self.field.tiles[square] = self.field.ways[kind][turn]
        self.hands[self.seat][kind] -= 1
        if self.field.has_crossed(self.seat):
            self.ending = (self.seat, "crossed")
        elif self.field.has_crossed(1 - self.seat):
            self.ending = (1 - self.seat, "gifted")
        else:
            self._end_if_nobody_can_dig()

    def _end_if_nobody_can_dig(self):
        left = self.bag + self.discards + self.hands[SOUTH] + self.hands[NORTH]
        if any(any(self.field.placements(seat, left)) for seat in self.diggers):
            return
        south, north = self.field.rows_dug(SOUTH), self.field.rows_dug(NORTH)
        if self.stalemate == "draw" or len(self.diggers) == 1:
            self.ending = (None, "blocked")
        else:
            self.ending = (SOUTH if south > north else NORTH, "level" if south == north else "farthest")

    def _refill(self):
        if not self.bag:
            self.bag, self.discards = self.discards, Counter()

    def draw_to(self, hands):
        """Makes the draws that are owed so as to end with these hands. Fails if no luck could."""
        assert self._draw_to([+hand for hand in hands]), f"{self.hands} cannot become {hands} from {self.bag}"

    def _draw_to(self, hands):
        if not self.owed or not self.bag:
            reached = [+hand for hand in self.hands] == hands
            self.owed = [] if reached else self.owed
            return reached
        seat, bag, discards, owed = self.owed[0], self.bag, self.discards, self.owed
        for kind in (hands[seat] - self.hands[seat]) & bag:
            self.bag, self.discards, self.owed = bag - Counter([kind]), discards, owed[1:]
            self.hands[seat][kind] += 1
            self._refill()
            if self._draw_to(hands):
                return True
            self.hands[seat][kind] -= 1
        self.bag, self.discards, self.owed = bag, discards, owed
        return False
