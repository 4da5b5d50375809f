"""How a skirmish looks."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property, partial
from typing import Literal

from pnp.diagnostics import listed
from pnp.draw.art.game_art import GameArt
from pnp.draw.art.palette import PAPER
from pnp.draw.drawing import Drawing
from pnp.draw.icons.bundled_icons import ICON_NAMES, emblem
from pnp.draw.piece import LazyDrawing
from pnp.games.skirmish.armies import CANNON, MACHINE_GUN, ROLE, RUNNER, SIDES
from pnp.games.skirmish.art.banner import banner
from pnp.games.skirmish.art.board import ground, over_terrain
from pnp.games.skirmish.art.figures import figures
from pnp.games.skirmish.art.pieces import Standee, bomb, hit_point, marker_back, turn_marker, unit, wall
from pnp.games.skirmish.schema import Skirmish, read_skirmish
from pnp.games.skirmish.terrain import Ground
from pnp.games.trench_art.backs import lattice_back
from pnp.spec.model.game import Copy, Game, title_of
from pnp.spec.model.scene import Scene, Square, column_name
from pnp.spec.model.values import Size

_CARD_PITCH_MM = 4.5
_PLAIN_FIGURES = {RUNNER: "person", CANNON: "blast", MACHINE_GUN: "bolt"}


class Art(GameArt):
    """Supplies a skirmish's art, in the style that its spec chooses."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._skirmish = read_skirmish(game)
        self._look = cache(lambda draw, *arguments: cache(partial(draw, *arguments)))

    def face(self, copy: Copy, face: Literal["front", "back"], size: Size) -> LazyDrawing | None:
        game, side = self.game, copy.side
        match copy.component, face:
            case "units", _ if side and (figure := _figure(copy, game.art.is_plain)):
                number = str(copy.number) if copy.item.count > 1 else ""
                is_borrowed = figure != copy.key and not copy.item.fields.get("icon")
                name = title_of(copy.key) if is_borrowed or not number else ""
                return self._look(self._unit, Standee(figure, name, number), side, size, face == "back")
            case "turn-markers", "front" if side:
                return self._look(self._turn_marker, copy.name, side, size)
            case "turn-markers", "back" if side:
                return self._look(marker_back, game.sides[side].colour, emblem(game, side), size)
            case "unit-cards", "back" if side:
                return self._look(
                    lattice_back, size, game.sides[side].colour, emblem(game, side), _CARD_PITCH_MM
                )
            case "bombs", _ if side and not game.art.is_plain:
                return self._look(bomb, game.sides[side].colour, emblem(game, side, colour=PAPER), size)
            case "walls", _:
                return self._look(wall, size)
            case "hit-points", _:
                return self._look(hit_point, size)
        return None

    def fields_drawn(self, copy: Copy) -> set[str]:
        return {"icon"} if copy.component == "units" else set()

    def choices_followed(self) -> set[str]:
        return {"ground"} if self.game.art.is_plain else set()

    def _unit(self, standee: Standee, side: str, size: Size, faces_left: bool) -> Drawing:
        return unit(self.game, standee, side, size, faces_left)

    def _turn_marker(self, text: str, side: str, size: Size) -> Drawing:
        return turn_marker(self.game, text, side, size)

    @cached_property
    def _ground(self) -> Drawing:
        return ground(self.game, self._skirmish)

    def ground(self) -> Drawing:
        return self._ground

    def over_terrain(self) -> Drawing:
        return over_terrain(self.game, self._skirmish)

    def banner(self, size: Size) -> Drawing | None:
        return None if self.game.art.is_plain else banner(self.game, size)

    def figures(self) -> Mapping[str, Scene]:
        return figures(self.game, self._skirmish)

    def facts(self) -> Mapping[str, str]:
        skirmish = self._skirmish
        turns = skirmish.rules.turns_per_round
        return {
            "last_lane": column_name(skirmish.columns - 1),
            "north_row": str(skirmish.rows - 1),
            "river_rows": _rows(skirmish.river_rows),
            "wall_rows": _rows(skirmish.wall_rows),
            "south_start": str(skirmish.starts[0]),
            "north_start": str(skirmish.starts[1]),
            "marker_numbers": listed(range(1, turns + 1)),
            "first_carrier": _first_carrier(self.game, skirmish),
            "guns": _units_acting_as(skirmish, CANNON, MACHINE_GUN),
            "machine_guns": _units_acting_as(skirmish, MACHINE_GUN),
            "terrain_rules": " ".join(_terrain_rules(skirmish)),
            "turns_in_round": str(turns * len(skirmish.starts)),
        }


def _figure(copy: Copy, is_plain: bool) -> str | None:
    """The bundled icon that stands for a unit: its own, its name's, or that of the unit that it acts as."""
    fields = copy.item.fields
    usual = [copy.key, ROLE.kind_of(copy.key, fields)]
    usual = [_PLAIN_FIGURES.get(name or "", name) for name in usual] if is_plain else usual
    names = [own.strip().lower()] if (own := fields.get("icon")) else usual
    return next((name for name in names if name in ICON_NAMES), None)


def _first_carrier(game: Game, skirmish: Skirmish) -> str:
    """Such as `runner 1`, or `runner 1 for South and scout for North` where the armies differ."""
    names = {
        side: runners[0].name for seat, side in enumerate(SIDES) if (runners := skirmish.army(seat, RUNNER))
    }
    if len(set(names.values())) == 1:
        return next(iter(names.values()))
    return listed(f"{name} for {game.side_title(side)}" for side, name in names.items())


def _units_acting_as(skirmish: Skirmish, *kinds: str) -> str:
    return listed(unit.noun for unit in skirmish.items.values() if unit.kind in kinds)


def _terrain_rules(skirmish: Skirmish) -> Iterator[str]:
    """A sentence for each kind, and one more for those of its squares that differ from the rest."""
    kinds: dict[str, dict[str, list[Square]]] = {}
    for square, kind in skirmish.terrain.items():
        effect = _effect(skirmish, kind, square.row in skirmish.river_rows)
        kinds.setdefault(kind.terrain, {}).setdefault(effect, []).append(square)
    for name, effects in kinds.items():
        usual, *others = sorted(effects, key=lambda effect: -len(effects[effect]))
        yield f"{title_of(name)}: {usual}."
        yield from (f"But at {listed(effects[effect])}, {effect}." for effect in others)


def _effect(skirmish: Skirmish, kind: Ground, is_in_river: bool) -> str:
    if kind.blocks:
        return "it acts as a wall"
    effects = [f"a step onto it costs {kind.cost}"] * (kind.cost != 1 or is_in_river)
    if kind.cover:
        roll = f"{kind.cover} or less on a {skirmish.rules.cover_die}"
        effects.append(f"a unit that is hit there takes no damage if it rolls {roll}")
    return ", and ".join(effects)


def _rows(rows: tuple[int, ...]) -> str:
    """Blank for none, which a rulebook can test."""
    return f"{'rows' if rows[1:] else 'row'} {listed(rows)}" if rows else ""
