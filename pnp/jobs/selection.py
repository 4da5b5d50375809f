"""Picks the pieces for a partial build: those named, and those that differ from an earlier manifest."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pnp.diagnostics import InputError, Place, suggest
from pnp.export.manifest import Printed, face_hash
from pnp.sheets.cutout import Cutout
from pnp.spec.model.game import Game

RULEBOOK = "rulebook"


class Obsolete(NamedTuple):
    """Pieces to take out of the box. With `all_of_them` false, some of that name stay."""

    component: str
    name: str
    copies: int
    all_of_them: bool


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


def changed_since(
    cutouts: Sequence[Cutout], printed: Sequence[Printed]
) -> tuple[list[Cutout], list[Obsolete]]:
    """Pairs each piece with a printed one that looks the same. The rest are to print, or to take out.

    Pairs of one name are made first, so that the right name is reported when several look alike.
    A back that is not being printed now is not compared.
    """
    in_box: dict[tuple[str, ...], dict[int, Printed]] = defaultdict(dict)
    for index, old in enumerate(printed):
        front = old.hashes.get("front", "")
        for look in {(front,), (front, old.hashes.get("back", ""))}:
            in_box[old.component, "named", old.name, *look][index] = old
            in_box[old.component, "any", *look][index] = old
    kept: set[int] = set()

    def is_in_box(cutout: Cutout, *naming: str) -> bool:
        faces = (*cutout.faces, *(cutout.behind.faces if cutout.behind else ()))
        look = [face_hash(cutout.piece, name) for name in sorted({f.name for f in faces}, reverse=True)]
        candidates = in_box[cutout.piece.copy.component, *naming, *look]
        while candidates:
            if (index := candidates.popitem()[0]) not in kept:
                kept.add(index)
                return True
        return False

    unmatched = [cutout for cutout in cutouts if not is_in_box(cutout, "named", cutout.piece.copy.name)]
    to_print = [cutout for cutout in unmatched if not is_in_box(cutout, "any")]
    totals = Counter(old[:2] for old in printed)
    gone = Counter(old[:2] for index, old in enumerate(printed) if index not in kept)
    return to_print, [Obsolete(*key, copies, copies == totals[key]) for key, copies in gone.items()]
