"""The rules of placing a tile, and what a placed tile does to the tunnels."""

from pnp.games.tile_race.kernels.encoding import EARTH_AT, OPENINGS_AT, OUTLET, SHAPE_AT, SURROUNDINGS
from pnp.games.tile_race.kernels.shapes import (
    ACROSS,
    ALL_PORTS,
    EMPTY,
    LINKING,
    NORTH,
    PORTS,
    REACH,
    RIM,
    SOUTH,
    TRENCH,
)
from pnp.play.compiled.bits import first_of, size_of
from pnp.play.compiled.compiling import kernel
from pnp.play.compiled.kernel_interface import Rules, State


@kernel
def cell_at(rules: Rules, column: int, row: int) -> int:
    return int(row * rules.step[NORTH] + column + 1)


@kernel
def _show_edges(rules: Rules, state: State, cell: int, shape: int) -> None:
    """Tells each empty square beside a tile whether it faces an opening or earth."""
    for port in range(PORTS):
        there = cell + rules.step[port]
        shown = (OPENINGS_AT if REACH[shape, 1 << port] else EARTH_AT) + (port ^ ACROSS)
        state.cells[there] |= (state.cells[there] >> SHAPE_AT == EMPTY) << shown


@kernel
def is_sealed(rules: Rules, state: State, seat: int, cell: int) -> bool:
    """Whether the square in front of one of the seat's trench is taken."""
    return bool(state.cells[cell + rules.step[SOUTH if seat else NORTH]] >> SHAPE_AT != EMPTY)


@kernel
def clear(rules: Rules, state: State) -> None:
    """A square that blocks is as the rim is. So is a tile with no path, but for the earth at its edges."""
    for row in range(rules.rows):
        state.cells[cell_at(rules, -1, row)] = RIM << SHAPE_AT
    for seat in range(2):
        for column in range(rules.columns):
            state.cells[cell_at(rules, column, seat * (rules.rows - 1))] = (TRENCH + seat) << SHAPE_AT
            state.kind_on[cell_at(rules, column, seat * (rules.rows - 1))] = -1
    for fixture in range(rules.fixtures):
        cell, shape = rules.fixture_cells[fixture], rules.fixture_shapes[fixture]
        state.cells[cell], state.kind_on[cell] = shape << SHAPE_AT, -1
        if rules.fixture_is_tile[fixture]:
            _show_edges(rules, state, cell, shape)


@kernel
def lay_trench(rules: Rules, state: State, seat: int, cell: int, kind: int) -> None:
    state.kind_on[cell] = kind
    state.layout[seat * rules.columns + cell - cell_at(rules, 0, seat * (rules.rows - 1))] = kind
    if kind == OUTLET and not is_sealed(rules, state, seat, cell):
        forward = SOUTH if seat else NORTH
        state.cells[cell + rules.step[forward]] |= 1 << (seat * PORTS + (forward ^ ACROSS))


@kernel
def save(rules: Rules, state: State) -> None:
    for cell in range(cell_at(rules, 0, rules.rows - 1)):
        state.saved[cell] = state.cells[cell]


@kernel
def restore(rules: Rules, state: State) -> None:
    for cell in range(cell_at(rules, 0, rules.rows - 1)):
        state.cells[cell] = state.saved[cell]


@kernel
def _claim(rules: Rules, state: State, seat: int, cell: int, ports: int) -> bool:
    """Makes these ports of a tile, and all their network, the seat's tunnel. Says if it reaches the enemy."""
    crossed, own_at = False, seat * PORTS
    state.cells[cell] |= ports << own_at
    state.stack[0], waiting = cell << PORTS | ports, 1
    while waiting:
        waiting -= 1
        cell, ports = state.stack[waiting] >> PORTS, state.stack[waiting] & ALL_PORTS
        while ports:
            port = first_of(ports)
            ports &= ports - 1
            there, facing = cell + rules.step[port], 1 << (port ^ ACROSS)
            word = state.cells[there]
            shape = word >> SHAPE_AT
            crossed |= shape == TRENCH + 1 - seat
            gained = REACH[shape, facing] & ~(word >> own_at)
            state.cells[there] = word | (facing if shape == EMPTY else gained) << own_at
            if gained:
                state.stack[waiting] = there << PORTS | gained
                waiting += 1
    return crossed


@kernel
def lay(rules: Rules, state: State, seat: int, cell: int, shape: int) -> int:
    """Puts a tile on an empty square. Returns the seat that this makes the winner, or -1."""
    facing = state.cells[cell]
    state.cells[cell] = shape << SHAPE_AT
    _show_edges(rules, state, cell, shape)
    won = _claim(rules, state, seat, cell, REACH[shape, facing >> seat * PORTS & ALL_PORTS])
    theirs = REACH[shape, facing >> (1 - seat) * PORTS & ALL_PORTS] & ~(state.cells[cell] >> seat * PORTS)
    lost = theirs != 0 and _claim(rules, state, 1 - seat, cell, theirs)
    return seat if won else 1 - seat if lost else -1


@kernel
def rows_dug(rules: Rules, state: State, seat: int) -> int:
    """From the seat's trench to the farthest tile that holds a piece of its tunnel."""
    for rows in range(rules.rows - 2, 0, -1):
        first = cell_at(rules, 0, rules.rows - 1 - rows if seat else rows)
        for cell in range(first, first + rules.columns):
            word = state.cells[cell]
            if word >> SHAPE_AT != EMPTY and word >> seat * PORTS & ALL_PORTS:
                return rows
    return 0


@kernel
def attaching(state: State, seat: int, cell: int) -> int:
    """The shapes that would join the seat's tunnel or one of its outlets here."""
    return int(LINKING[state.cells[cell] >> seat * PORTS & ALL_PORTS, ALL_PORTS])


@kernel
def fitting(rules: Rules, state: State, cell: int) -> int:
    """The shapes whose edges suit the tiles around this square."""
    return int(rules.fitting[state.cells[cell] >> OPENINGS_AT & SURROUNDINGS - 1])


@kernel
def _are_one_network(rules: Rules, state: State, cell: int, ports: int) -> bool:
    """Whether the neutral openings that face these ports of an empty square are joined to each other."""
    port = first_of(ports)
    there = cell + rules.step[port]
    save(rules, state)
    _claim(rules, state, 0, there, REACH[state.cells[there] >> SHAPE_AT, 1 << (port ^ ACROSS)])
    joined: bool = state.cells[cell] & ports == ports
    restore(rules, state)
    return joined


@kernel
def joining(rules: Rules, state: State, seat: int, cell: int) -> int:
    """The shapes that would join the seat's tunnel or outlets to the enemy's tunnel here."""
    word = state.cells[cell]
    openings = word >> OPENINGS_AT & ALL_PORTS
    mine = word >> seat * PORTS & ALL_PORTS
    theirs = word >> (1 - seat) * PORTS & openings  # A bare outlet is trench, not tunnel.
    neutral = openings & ~mine & ~theirs
    shapes: int = LINKING[mine, theirs]
    if size_of(neutral) == 2 and mine and theirs and _are_one_network(rules, state, cell, neutral):
        shapes |= LINKING[mine, neutral] & LINKING[neutral, theirs]
    return shapes


@kernel
def find_sites(rules: Rules, state: State, seat: int) -> int:
    """Lists the squares where the seat could place some tile that is left. Returns how many."""
    heads = 0
    for cell in range(cell_at(rules, 0, 1), cell_at(rules, 0, rules.rows - 1)):
        word = state.cells[cell]
        state.site_cells[heads] = cell
        heads += (word >> SHAPE_AT == EMPTY) & (word >> seat * PORTS & ALL_PORTS != 0)
    sites = 0
    for head in range(heads):
        cell = state.site_cells[head]
        shapes = attaching(state, seat, cell) & fitting(rules, state, cell) & state.unplaced_shapes
        shapes &= ~joining(rules, state, seat, cell)
        state.site_cells[sites], state.site_shapes[sites] = cell, shapes
        sites += shapes != 0
    state.sites = sites
    return sites
