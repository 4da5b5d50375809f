"""Proofs about a set of path tiles, of any shape and with any number of ports to an edge."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice, product
from math import prod

from pnp.diagnostics import Finding, counted
from pnp.spec.model.component_base import Item
from pnp.spec.model.components import Flat
from pnp.spec.model.game import Game
from pnp.spec.model.paths import COMPASS, PortRing, TilePaths

Openings = frozenset[int]
_LABEL_FIELDS = {"name", "title"}
_MAX_EXAMPLES = 6


def tile_set_faults(game: Game) -> Iterator[Finding]:
    """Finds tiles that are listed twice and, where edges must match, gaps that no tile fits."""
    for name, component in game.components.items():
        if not isinstance(component, Flat) or not any(item.paths for item in component.items.values()):
            continue
        items = {key: item for key, item in component.items.items() if item.count}
        shapes = {paths: _in_every_turn(component.ring, paths) for paths in {i.paths for i in items.values()}}
        yield from _repeats(game, name, items, shapes)
        is_ruled = game.rules is not None and game.rules.edges_must_match and component.type == "tiles"
        if is_ruled or component.edges == "match":
            yield from _holes(game, name, component.ring, frozenset().union(*shapes.values()))


def _in_every_turn(ring: PortRing, typed: tuple[str, ...]) -> frozenset[TilePaths]:
    paths = ring.tile_paths(typed)
    return frozenset(
        frozenset(path._replace(ports=ring.turned_ports(path.ports, turn)) for path in paths)
        for turn in ring.turns
    )


def _repeats(
    game: Game,
    component: str,
    items: Mapping[str, Item],
    shapes: Mapping[tuple[str, ...], frozenset[TilePaths]],
) -> Iterator[Finding]:
    """Tiles that differ in another field, such as their picture, are different tiles."""
    first_of: dict[object, str] = {}
    for key, item in items.items():
        fields = frozenset(pair for pair in item.fields.items() if pair[0].lower() not in _LABEL_FIELDS)
        first = first_of.setdefault((shapes[item.paths], fields), key)
        if item.paths and first != key:
            yield game.item_place(component, key, "paths").finding(
                "warning",
                "same-tile",
                f"`{key}` is the same tile as `{first}` once it is turned",
                f"give `{first}` a count of {items[first].count + item.count} and remove `{key}`, "
                "or change its `paths`",
                evidence={"component": component, "items": [first, key]},
            )


def _holes(game: Game, component: str, ring: PortRing, shapes: frozenset[TilePaths]) -> Iterator[Finding]:
    """Looks at an empty place with a tile of this set on every side. One that no path leads to is no hole."""
    fillable = {frozenset(port for path in shape for port in path.ports) for shape in shapes}
    demands = _demands_by_edge(ring, fillable)
    fillable.add(frozenset())
    possible = prod(map(len, demands))
    met = sum(all(part in demands[edge] for edge, part in enumerate(_by_edge(ring, o))) for o in fillable)
    if met == possible:
        return
    patterns = (frozenset(chain(*parts)) for parts in product(*(sorted(d, key=sorted) for d in demands)))
    holes = _once_for_all_turns(ring, (pattern for pattern in patterns if pattern not in fillable))
    found = [_openings_text(ring, hole) for hole in islice(holes, _MAX_EXAMPLES + 1)]
    examples = found[:_MAX_EXAMPLES]
    yield game.place("components", component).finding(
        "warning",
        "unfillable-pattern",
        f"no tile of `{component}` fits a gap that needs just the openings "
        f"{' or '.join(examples)}{' (among others)' if found[_MAX_EXAMPLES:] else ''}: "
        f"with their turns, {possible - met:,} of the {counted(possible, 'edge pattern')} that can arise",
        f"add a tile such as `paths: [{examples[0]}]`, unless such gaps are meant to stay empty",
        evidence={"component": component, "unfillable": possible - met, "of": possible, "examples": examples},
    )


def _by_edge(ring: PortRing, openings: Openings) -> list[Openings]:
    return [frozenset(p for p in openings if p // ring.ports_per_edge == edge) for edge in range(ring.edges)]


def _demands_by_edge(ring: PortRing, offered: set[Openings]) -> list[set[Openings]]:
    """What the neighbour across each edge can ask of a tile."""
    demands: list[set[Openings]] = [set() for _ in range(ring.edges)]
    for openings in offered:
        for edge, part in enumerate(_by_edge(ring, frozenset(map(ring.facing, openings)))):
            demands[edge].add(part)
    return demands


def _once_for_all_turns(ring: PortRing, patterns: Iterator[Openings]) -> Iterator[Openings]:
    seen: set[Openings] = set()
    for pattern in patterns:
        if pattern not in seen:
            turned = {ring.turned_ports(pattern, turn) for turn in ring.turns}
            seen |= turned
            yield min(turned, key=sorted)


def _openings_text(ring: PortRing, openings: Openings) -> str:
    if ring.ports == len(COMPASS):
        return "".join(COMPASS[port] for port in sorted(openings))
    return "-".join(map(str, sorted(openings)))
