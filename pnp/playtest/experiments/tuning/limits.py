"""Reads the spec's `tune` section, and the options that add to it, into a Space."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from pnp.diagnostics import Finding, InputError, Place, suggest
from pnp.playtest.experiments.tuning.search_space import Knob, Space, Sum
from pnp.spec.editing.changes import dotted
from pnp.spec.model.document import KeyPath
from pnp.spec.model.engine_schema import Role
from pnp.spec.model.game import Game
from pnp.spec.model.tuning import Axis, Limits, varied_path

_MIN_REACH = 8
"""With no limit given, a count may rise to the mix's total, or by this much if that is more."""


def read_space(game: Game, roles: Mapping[str, Role], extra: Sequence[Axis], lock: Sequence[str]) -> Space:
    """`extra` and `lock` are `--vary` and `--lock`. What may not change is a knob with one choice.

    With no mix, the counts of the rules' own items are listed so, for an answer to be whole.
    """
    reader, roles = _Reader(game), {game.named(name): role for name, role in roles.items()}
    mix, groups = reader.mix(roles), list(reader.groups())
    in_mix = _counts(game, [mix] if mix else [])
    total = game.tune.total or Limits(sum(in_mix.values()), sum(in_mix.values()))
    fixed = _counts(game, [] if mix else [name for name, role in roles.items() if role.items])
    choices: dict[KeyPath, tuple[str, ...]] = {path: reader.each(now, total) for path, now in in_mix.items()}
    choices = dict.fromkeys([*in_mix, *fixed, *(path for paths, _ in groups for path in paths)], ()) | choices
    axes = {path: Axis(dotted(path), path, values) for path, values in choices.items()}
    axes |= {axis.path: axis for axis in (*reader.spec_axes(), *extra)}

    locked = reader.locked(lock, unless=[axis.path for axis in extra])
    knobs = {path: reader.knob(axis) for path, axis in axes.items()}
    for path, knob in knobs.items():
        if not knob.choices or any(path[: len(start)] == start for start in locked):
            knobs[path] = replace(knob, choices=(knob.now,))
    reader.check_summed([knobs[path] for paths, _ in groups for path in paths])
    if reader.faults:
        raise InputError(*reader.faults)

    index = {path: number for number, path in enumerate(knobs)}
    sums = [Sum(tuple(index[path] for path in in_mix), total, 1)] if in_mix else []
    sums += [Sum(tuple(index[path] for path in paths), limits, 2) for paths, limits in groups]
    return _checked(game, Space(tuple(knobs.values()), tuple(sums), mix, game.tune.dead_weight))


def _counts(game: Game, components: Sequence[str]) -> dict[KeyPath, int]:
    items = (
        (name, *pair)
        for name in components
        if name in game.components
        for pair in game.components[name].items.items()
    )
    return {("components", name, "items", key, "count"): item.count for name, key, item in items}


def _checked(game: Game, space: Space) -> Space:
    if all(knob.choices == (knob.now,) for knob in space.knobs):
        hint = "name what may change with `--vary`, or under `vary` in the spec's `tune` section"
        message, page_hint = "there is nothing that may change", hint.replace("with `--vary`, or ", "")
        raise InputError(game.place("tune").error("nothing-to-tune", message, hint, page_hint=page_hint))
    if space.nearest(space.start) is None:
        rules = "; ".join(
            f"{' + '.join(space.knobs[knob].name for knob in knobs)} must be {limits}"
            for knobs, limits, _ in space.sums
        )
        message = f"no counts within their limits add up as they must: {rules}"
        hint = "change `total`, widen a range, or lock fewer items"
        raise InputError(game.place("tune", "total").error("impossible-limits", message, hint))
    return space


class _Reader:
    """Turns the names in the limits into paths of the spec.

    Gathers mistakes in `faults`, and gives an empty path for a name that means nothing.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self.faults: list[Finding] = []

    def mix(self, roles: Mapping[str, Role]) -> str:
        game = self._game
        listing = [name for name, component in game.components.items() if component.items]
        if game.tune.mix is None:
            return next((name for name, role in roles.items() if name in listing and not role.items), "")
        if game.tune.mix in listing:
            return game.tune.mix
        message = f"there is no component `{game.tune.mix}` with items to count"
        self.faults.append(
            game.place("tune", "mix").error("unknown-name", message, suggest(game.tune.mix, listing))
        )
        return ""

    def each(self, now: int, total: Limits) -> tuple[str, ...]:
        least, most = self._game.tune.each or Limits(min(now, 1))
        if most is None:
            most = max(total.most or 2 * now, total.least, now + _MIN_REACH, least)
        return tuple(map(str, range(least, min(most, max(least, total.most or most)) + 1)))

    def path(self, name: str, place: Place) -> KeyPath:
        try:
            return varied_path(self._game.document, name)
        except InputError as error:
            self.faults += (place.error(fault.code, fault.message, fault.hint) for fault in error.findings)
            return ()

    def locked(self, options: Sequence[str], unless: Sequence[KeyPath]) -> list[KeyPath]:
        """`--vary` overrules a lock in the file."""
        in_spec = (self._lock_path(name, self._game.place("tune", "lock")) for name in self._game.tune.lock)
        paths = [path for path in in_spec if path not in unless]
        paths += [self._lock_path(name, Place(excerpt=f"--lock {name}")) for name in options]
        return [path for path in paths if path]

    def _lock_path(self, name: str, place: Place) -> KeyPath:
        return ("components", name) if name in self._game.components else self.path(name, place)

    def groups(self) -> Iterator[tuple[list[KeyPath], Limits]]:
        for index, group in enumerate(self._game.tune.groups):
            paths = (self.path(name, self._game.place("tune", "groups", index)) for name in group.items)
            yield [path for path in paths if path], group.total

    def _count_name(self, component: str, key: str) -> str:
        """As `--count` takes it."""
        is_shared = sum(key in other.items for other in self._game.components.values()) > 1
        return f"{component}.{key}" if is_shared else key

    def spec_axes(self) -> Iterator[Axis]:
        for name, choices in self._game.tune.vary.items():
            if path := self.path(name, self._game.place("tune", "vary", name)):
                yield Axis(name, path, choices)

    def knob(self, axis: Axis) -> Knob:
        game, path = self._game, axis.path
        knob, now = Knob(*axis, ""), game.document.get(path)
        if knob.is_count:
            knob = replace(knob, name=self._count_name(str(path[1]), str(path[3])))
            now = str(game.items(str(path[1]))[str(path[3])].count)
            if odd := [choice for choice in axis.choices if not (choice.isdecimal() and len(choice) < 9)]:
                self._fault(axis.name, f"`{odd[0]}` is not a count", "write a range, such as `4..20`")
                knob = replace(knob, choices=())
            else:
                knob = replace(knob, choices=tuple(map(str, sorted(set(map(int, axis.choices))))))
        elif now is None and path[:-1] == ("rules",) and path[-1] in dict(game.rules or ()):
            default = getattr(game.rules, str(path[-1]))
            now = None if default is None else str(default)
        if not isinstance(now, str):
            beside = game.document.get(path[:-1])
            hint = suggest(str(path[-1]), beside) if isinstance(beside, dict) else "give it one there first"
            self._fault(axis.name, f"the spec has no single value at `{axis.name}`", hint)
        return replace(knob, now=str(now))

    def check_summed(self, knobs: Sequence[Knob]) -> None:
        for knob in knobs:
            if not all(choice.isdecimal() for choice in knob.choices):
                self._fault(knob.name, f"`{knob.name}` is not a number, so cannot be in a group", "remove it")

    def _fault(self, name: str, message: str, hint: str) -> None:
        in_spec = name in self._game.tune.vary
        place = self._game.place("tune", "vary", name) if in_spec else Place()
        self.faults.append(place.error("bad-value", message, hint))
