"""A tile race as a player sees it: the board, the hands, the choices and why a tile will not go."""

from collections.abc import Iterator

from pnp.diagnostics import capitalised, counted, with_article
from pnp.games.tile_race.kernels.encoding import DISCARD, OUTLET, PLAIN, SHAPE_AT
from pnp.games.tile_race.kernels.placing import attaching, fitting, joining
from pnp.games.tile_race.kernels.shapes import EMPTY, PORTS, RIM, SHAPE_NUMBERS, SHAPES
from pnp.games.tile_race.kernels.translation import Placement, cell_of, field_squares
from pnp.games.tile_race.layouts import Trenches, trench_square
from pnp.games.tile_race.schema import OUTLET_MARK, QUARTER_TURN_DEG, SIDES, TileRace
from pnp.play.compiled.kernel_interface import Rules, State, copy_of
from pnp.play.views import Area, Choice, Held, Pick, View
from pnp.spec.model.scene import Cue, Laid, Scene, Square

TRENCH_ITEMS = {PLAIN: "plain", OUTLET: "outlet"}
_STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))  # Through each port, clockwise from north.
_NOTHING_FITS = (
    "Nothing fits, so discard. However it is turned, no tile in your hand can join your {w.path} or your "
    "{w.outlets} without clashing with a tile beside it or meeting {w.opponents} {w.path}."
)
RULES_OF_PLACING = {
    "attach": "a tile must extend your {w.path} or start one at your {w.outlet}",
    "join": "your {w.path} may never join {w.opponents}",
    "match": "where tiles touch, opening must meet opening and {w.ground} must meet {w.ground}",
}
"""To be filled in with a race's words, as `w`."""


def broken_rules(rules: Rules, state: State, seat: int, cell: int, shape: int) -> list[str]:
    """The keys of `RULES_OF_PLACING` that a tile on this empty square would break."""
    allowed = {
        "attach": attaching(state, seat, cell),
        "join": ~joining(rules, state, seat, cell),
        "match": fitting(rules, state, cell),
    }
    return [rule for rule, shapes in allowed.items() if not shapes >> shape & 1]


def laid(race: TileRace, placement: Placement) -> Laid:
    square = placement.square
    if placement.shape == EMPTY:
        turn_deg = 2 * QUARTER_TURN_DEG * bool(square.row)
        return Laid(race.trench_tiles, TRENCH_ITEMS[placement.kind], square, turn_deg=turn_deg)
    return Laid(race.tunnel_tiles, race.kinds[placement.kind].name, square, turn_deg=placement.turn_deg(race))


def _on_board(race: TileRace, state: State) -> Iterator[Placement]:
    kinds, words = state.kind_on.tolist(), state.cells.tolist()
    for seat in range(len(SIDES)):
        for column in range(race.columns):
            square = trench_square(race, seat, column)
            if (kind := kinds[cell_of(race, square)]) in TRENCH_ITEMS:
                yield Placement(square, kind, EMPTY)
    for square in field_squares(race):
        cell = cell_of(race, square)
        if (shape := words[cell] >> SHAPE_AT) != EMPTY and kinds[cell] >= 0:
            yield Placement(square, kinds[cell], shape)


def scene_of(race: TileRace, state: State, *cues: Cue) -> Scene:
    return Scene((*race.laid_pieces, *(laid(race, placement) for placement in _on_board(race, state))), cues)


def tunnel_cues(race: TileRace, state: State) -> Iterator[Cue]:
    """Each side's tunnel in its colour. The tiles themselves do not show whose they are."""
    words = state.cells.tolist()
    for square in field_squares(race):
        word = words[cell_of(race, square)]
        if word >> SHAPE_AT in (EMPTY, RIM):
            continue
        for ports in sorted(map(sorted, SHAPES[word >> SHAPE_AT])):
            faced = [Square(square.column + _STEPS[port][0], square.row + _STEPS[port][1]) for port in ports]
            for seat, side in enumerate(SIDES):
                if word >> seat * PORTS + ports[0] & 1:
                    yield Cue("trail", (square, *faced), side=side)


def trenches_scene(race: TileRace, trenches: Trenches) -> Scene:
    placements = (
        Placement(trench_square(race, seat, column), OUTLET if mark == OUTLET_MARK else PLAIN, EMPTY)
        for seat, row in enumerate(trenches)
        for column, mark in enumerate(row)
    )
    return Scene((*race.laid_pieces, *(laid(race, placement) for placement in placements)))


def _held_id(side: str, component: str, item: str) -> str:
    """Tiles of one kind share it, since any of them will do."""
    return f"{side}/{component}/{item}"


def _hand(race: TileRace, state: State, seat: int, is_seen: bool) -> tuple[Held, ...]:
    if size := state.trench_left[seat]:
        outlets = state.outlets_left[seat]
        component, counts = race.trench_tiles, {"outlet": outlets, "plain": size - outlets}
    else:
        component, size = race.tunnel_tiles, state.hand_size[seat]
        counts = {kind.name: state.hands[seat, number] for number, kind in enumerate(race.kinds)}
    if not is_seen:
        return tuple(Held(f"{SIDES[seat]}/hidden/{number}", component, None) for number in range(size))
    items = [item for item, count in counts.items() for _ in range(count)]
    return tuple(Held(_held_id(SIDES[seat], component, item), component, item) for item in items)


def view(race: TileRace, state: State, seat: int | None) -> View:
    hands = [
        Area("Hand", side, _hand(race, state, holder, seat in (None, holder)))
        for holder, side in enumerate(SIDES)
        if state.trench_left[holder] or not (state.solo and holder)
    ]
    bag = Area("Bag", note=counted(int(state.bag_size), "tile"))
    discards = Area("Discards", note=counted(int(state.discards_size.sum()), "tile"))
    words = race.words
    goal = f"Be the first to {words.build} {words.a_path} from your {words.home} into {words.opponents}."
    return View(scene_of(race, state), (*hands, bag, discards), prompt=_prompt(race, state, seat), goal=goal)


def _prompt(race: TileRace, state: State, seat: int | None) -> str:
    if state.over:
        return ""
    path, home, outlets = race.words.path, race.words.home, race.words.outlets
    if state.trench_left[state.seat]:
        return f"Lay a tile on a green square of your {home}. Your {path} will start from its {outlets}."
    if seat in (None, state.seat) and not _any_tile_fits(race, state):
        return _NOTHING_FITS.format(w=race.words)
    return f"Choose a tile, and a green square where it extends your {path} or starts one at your {outlets}."


def _any_tile_fits(race: TileRace, state: State) -> bool:
    held = (kind for number, kind in enumerate(race.kinds) if state.hands[state.seat, number])
    shapes = [SHAPE_NUMBERS[way] for kind in held for way in race.ring.distinct_turns(kind.segments).values()]
    return any(site >> shape & 1 for site in state.site_shapes[: state.sites].tolist() for shape in shapes)


def describe(race: TileRace, state: State, action: int) -> Choice:
    if action == DISCARD:
        return Choice("discard", f"Discard your hand and draw {race.rules.hand}")
    placement = Placement.of(race, action)
    piece = laid(race, placement)
    picks = (_held_id(SIDES[state.seat], piece.component, piece.item), piece.square)
    tile = with_article(race.words.items[piece.component, piece.item])
    if placement.shape == EMPTY:
        words, label = f"lay {piece.item} {piece.square}", f"Lay {tile} tile on {piece.square}"
        return Choice(words, label, picks, preview=Scene((piece,)))
    words, label = f"place {piece.item} {piece.square} {piece.turn_deg}", f"Place {tile} on {piece.square}"
    return Choice(words, label, picks, piece.turn_deg, Scene((piece,)))


def why_not(race: TileRace, rules: Rules, state: State, picks: tuple[Pick, ...], turn_deg: int) -> str:
    seat = int(state.seat)
    hand = {held.id: held.item for held in _hand(race, state, seat, is_seen=True)}
    if len(picks) < 2 and not state.trench_left[seat] and not _any_tile_fits(race, state):
        return _NOTHING_FITS.format(w=race.words)
    if not picks or not isinstance(picks[0], str) or picks[0] not in hand:
        return "Choose a tile from your hand first."
    square = picks[-1]
    if not isinstance(square, Square) or not (
        0 <= square.column < race.columns and 0 <= square.row < race.rows
    ):
        return "Choose a square of the board for that tile."
    cell = cell_of(race, square)
    if state.trench_left[seat]:
        if square != trench_square(race, seat, square.column):
            return f"{capitalised(race.words.home)} tiles go along your own row."
        return f"{square} already has a tile." if state.kind_on[cell] in TRENCH_ITEMS else "Lay it unturned."
    if square.row in (0, race.rows - 1):
        words = race.words
        return f"{capitalised(words.path)} tiles go between your {words.home} and {words.opponents}."
    if square in race.blocked:
        return f"No tile goes on {race.blocked[square]}."
    if state.cells[cell] >> SHAPE_AT != EMPTY:
        return f"{square} already has a tile."
    kind = next(kind for kind in race.kinds if kind.name == hand[picks[0]])
    if not kind.segments:
        return "That tile has no path, so it can join nothing: all that you can do is discard it."
    shape = race.ring.turned(kind.segments, turn_deg // QUARTER_TURN_DEG)
    if shape not in race.ring.distinct_turns(kind.segments).values():
        return "This game's tiles may not be turned that way."
    broken = broken_rules(rules, copy_of(state), seat, cell, SHAPE_NUMBERS[shape])
    if not broken:
        return "That tile looks the same at a smaller turn: place it that way round."
    reasons = "; and ".join(RULES_OF_PLACING[rule].format(w=race.words) for rule in broken)
    return f"{capitalised(reasons)}."
