"""One version of a game as the Design view shows it: its items, totals and sheets."""

from collections.abc import Mapping
from copy import copy
from functools import partial
from typing import Any, get_args

from pnp.diagnostics import InputError
from pnp.draw.piece import LazyDrawing
from pnp.draw.pieces import pieces_of
from pnp.draw.scenes.portraits import Kinds, front_of, kinds_of, portrait_size
from pnp.games.family import art_of
from pnp.jobs.load import changed
from pnp.jobs.print_options import print_options
from pnp.jobs.printout import Printout, printout_of
from pnp.spec.model.game import Game, title_of
from pnp.spec.model.papers import PAPERS, paper_title
from pnp.spec.model.printing import Backs
from pnp.studio.design.rule_edits import rules_json
from pnp.studio.findings_json import Json
from pnp.studio.pictures.store import DRAWING, thumbnail_key
from pnp.studio.project.draft import Draft, count_path_of
from pnp.studio.project.seating import player_counts

ONE_FILE = {"booklet": False, "separate_backs": False}
_BACKS_TITLES = {
    "none": "One-sided",
    "long-edge": "Two-sided, long edge",
    "short-edge": "Two-sided, short edge",
    "fold": "Fold and glue",
}


def previewed(game: Game, printing: Mapping[str, Any]) -> Printout:
    """A game that fails a proof is still shown: the verdict says what is wrong with it."""
    with DRAWING:
        return printout_of(game, {**ONE_FILE, **printing}, force=True)


class Preview:
    """A draft, laid out. Raises PnpError if it cannot be. `drawings` holds each picture that it names."""

    def __init__(self, draft: Draft, printing: Mapping[str, str]) -> None:
        self.draft, self.printing, self.game = draft, printing, draft.game
        self._own_paper = paper_title(print_options(self.game, {})[0].paper)
        with DRAWING:
            self.printout = previewed(self.game, printing)
            self._pages = self.printout.pages
            self.kinds = kinds_of(self.printout.pieces)
            self.kinds |= self._left_out()
        self.drawings: dict[str, LazyDrawing] = {
            **{_item_key(*kind): partial(front_of, copies[0]) for kind, copies in self.kinds.items()},
            **{_page_key(number): page.draw for number, page in enumerate(self._pages, 1)},
        }

    def as_saved(self) -> "Preview":
        """The same pages, once their changes are in the files."""
        saved = copy(self)
        saved.draft = Draft(self.game)
        return saved

    def _left_out(self) -> Kinds:
        """One of each item whose count is 0, so that it keeps its picture."""
        game = self.game
        absent = {(name, key) for name in game.components for key in game.items(name)} - self.kinds.keys()
        paths = (count_path_of(game, *kind) for kind in absent)
        if not (counts := {path: 1 for path in paths if path}):
            return {}
        try:
            fuller = changed(game, counts)
            kinds = kinds_of(pieces_of(fuller, art_of(fuller)))
        except InputError:  # Its count may be 0 because it is unfinished.
            return {}
        return {kind: copies for kind, copies in kinds.items() if kind in absent}

    def to_json(self) -> Json:
        return {
            "components": [self._component(name) for name in self.game.components],
            "pieces": len(self.printout.pieces),
            "pages": self._pages_json(),
            "changes": self.draft.changes_json(),
            "rules": rules_json(self.game),
            "players": len(self.game.seats),
            "player_counts": list(player_counts(self.game)),
            "printing": self._printing_json(),
        }

    def _component(self, name: str) -> Json:
        game = self.game
        source, owner = game.components[name].items_from, game.item_owner(name)
        edited = {path[3] for path in self.draft.changes if path[1:3] == (owner, "items") and path[3:]}
        return {
            "name": name,
            "title": game.component_title(name),
            "total": game.piece_count(name),
            "per_side": game.sides_of(name) != (None,),
            "follows": source and game.component_title(source),
            "items": [self._item(name, key) | {"is_changed": key in edited} for key in game.items(name)],
        }

    def _item(self, component: str, key: str) -> Json:
        item, copies = self.game.items(component)[key], self.kinds.get((component, key))
        is_counted = count_path_of(self.game, component, key) is not None
        return {
            "key": key,
            "title": item.name or title_of(key),
            "count": item.count if is_counted else None,
            "saved": saved.count if (saved := self.draft.saved.items(component).get(key)) else None,
            "picture": copies and _item_key(component, key),
            "size_mm": copies and portrait_size(copies[0]),
        }

    def _pages_json(self) -> list[Json]:
        pages, section = [], ""
        for number, page in enumerate(self._pages, 1):
            section = page.bookmark or section
            key, size_mm = _page_key(number), (page.width_mm, page.height_mm)
            pages.append({"title": section, "picture": key, "small": thumbnail_key(key), "size_mm": size_mm})
        return pages

    def _printing_json(self) -> Json:
        options = self.printout.options
        papers = {name: paper_title(size) for name, size in PAPERS.items()}
        if self._own_paper not in papers.values():
            papers = {"": self._own_paper} | papers
        chosen = paper_title(options.paper)
        return {
            "paper": next((name for name, title in papers.items() if title == chosen), ""),
            "papers": list(papers.items()),
            "backs": self.printing.get("backs", options.backs),
            "all_backs": [(name, _BACKS_TITLES[name]) for name in get_args(Backs)],
        }


def _item_key(component: str, key: str) -> str:
    return f"item/{component}/{key}"


def _page_key(number: int) -> str:
    return f"page/{number}"
