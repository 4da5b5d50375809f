"""Finds the components and items that `--only` names."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from pnp.diagnostics import InputError, Place, suggest
from pnp.spec.model.game import Game

RULEBOOK = "rulebook"


@dataclass(frozen=True)
class Picked:
    """Whole components, and (component, item's name) pairs."""

    components: frozenset[str]
    items: frozenset[tuple[str, str]]
    rulebook: bool

    def has(self, component: str, name: str) -> bool:
        return component in self.components or (component, name) in self.items


def pick(game: Game, only: Iterable[str]) -> Picked:
    """A name is a component, an item in any component, COMPONENT.ITEM, or `rulebook`; commas list several."""
    items: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for component in game.components:
        for key, item in game.items(component).items():
            for word in {key, item.name or key}:
                items[word].add((component, item.name or key))
                items[f"{component}.{word}"].add((component, item.name or key))
    known = dict.fromkeys([*game.components, *items, *([RULEBOOK] if game.rulebook else [])])
    names = [name.strip() for text in only for name in ([text] if text in known else text.split(","))]
    if unknown := [name for name in names if name not in known]:
        raise InputError(
            *(
                Place(excerpt=f"--only {name}").error(
                    "unknown-item", f"{game.title} has no component or item `{name}`", suggest(name, known)
                )
                for name in unknown[:20]
            )
        )
    components = frozenset(name for name in names if name in game.components)
    picked = frozenset(item for name in names if name not in components for item in items.get(name, ()))
    return Picked(components, picked, RULEBOOK in names and game.rulebook is not None)
