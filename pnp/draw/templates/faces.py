"""Finds the art for a face: from a template, else from the game's family, else the standard look."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial

from pnp.diagnostics import Finding, InputError
from pnp.draw.art.game_art import GameArt
from pnp.draw.drawing import Drawing, Use
from pnp.draw.ink.legibility import Fault, unreadable_words
from pnp.draw.piece import LazyDrawing
from pnp.draw.templates.check import PALETTE_FACTS, Checker, design_faults
from pnp.draw.templates.content import Content
from pnp.draw.templates.design import Source, design_of
from pnp.draw.templates.idle_layers import idle_counters, idle_layer_keys
from pnp.draw.templates.misspellings import template_slips
from pnp.draw.templates.painter import Painter
from pnp.draw.templates.shapes import Blank
from pnp.draw.templates.standard import StandardFacts
from pnp.draw.templates.standard_source import Kind, standard_source
from pnp.spec.model.fields import Fields, field_key
from pnp.spec.model.game import Copy, Game
from pnp.spec.model.template_reads import STANDARD_FIELDS, fields_shown, names_in_inline_styles
from pnp.spec.model.templates import STANDARD, FaceName, extends_standard, is_picture, lineage, template_name
from pnp.spec.model.values import BadValue

_MAX_LOOKED_AT = 100  # Keeps a deck in which every card has its own picture quick.


class _Press:
    """One template at one size, for the items of one component."""

    def __init__(self, faces: "Faces", component: str, name: str, kind: Kind, blank: Blank) -> None:
        game = self._game = faces.game
        names, is_standard = reversed(lineage(game, name)), extends_standard(game, name)
        sources = [Source(member, game.templates[member], game.document, game.styles) for member in names]
        text_reads, every = (
            tuple(names_in_inline_styles(game)),
            [standard_source(kind)] * is_standard + sources,
        )
        self._design = design_of([source._replace(text_reads=text_reads) for source in every])
        self._faults, self._ring = faces.faults, blank.ring
        self._faults += design_faults(self._design)
        self._slips = [slip for source in sources for slip in template_slips(game, component, source)]
        self._slips += idle_layer_keys(self._design)
        self._slips += idle_counters(self._design.root, game.field_keys)
        shown = {field for part in self._design.root.walk() if part.place.line for field in part.shows}
        self._standard = (
            StandardFacts(game, component, kind, blank.size, shown, faces.content) if is_standard else None
        )
        self._checker = Checker(self._design, faces.content)
        self._painter = Painter(self._design, blank, faces.content)
        self.draws_paths = any(part.layer.paths for part in self._design.root.walk())
        self._is_designed = bool(sources)
        self._looked_at: set[Hashable] = set()
        self._told: set[Fault] = set()
        self._by_look: dict[Hashable, LazyDrawing] = {}

    def art(self, copy: Copy, facts: Mapping[str, str]) -> LazyDrawing:
        root, known = self._design.root, {**PALETTE_FACTS, **facts}
        fields = Fields(self._game, copy, self._design.defaults, known)
        if self._standard:
            known |= {**self._standard.of(fields), **facts}
            fields |= known
        values = tuple(map(fields.__getitem__, root.reads))
        look = (root.draws_paths and self._ring.tile_paths(copy.item.paths), values)
        if (art := self._by_look.get(look)) is None:
            art = _Once(partial(self._paint, copy, values))
            if faults := self._checker.faults(fields):
                self._faults += faults
            else:
                self._by_look[look] = art
        return art

    def _paint(self, copy: Copy, values: tuple[str, ...]) -> Drawing:
        facts = dict(zip(self._design.root.reads, values, strict=True))
        fields = Fields(self._game, copy, facts=facts)
        drawing = self._painter.paint(fields)
        losses = [
            *self._slips,
            *(self._standard.losses(fields) if self._standard else ()),
            *self._unreadable(drawing, fields),
        ]
        return replace(drawing, findings=(*drawing.findings, *losses)) if losses else drawing

    def _unreadable(self, drawing: Drawing, fields: Fields) -> Iterator[Finding]:
        """Faces that differ only in their words are looked at once, and each cause is told once."""
        if not self._is_designed:
            return
        key = self._checker.key(fields)
        if key in self._looked_at or len(self._looked_at) >= _MAX_LOOKED_AT:
            return
        self._looked_at.add(key)
        copy = fields.piece
        for words, fault in unreadable_words(drawing):
            if fault not in self._told:
                self._told.add(fault)
                message = f"`{words[:40]}` on `{copy.name[:60]}` in `{copy.component}` {fault.cause}"
                place = self._game.item_place(copy.component, copy.key)
                yield place.warning("hidden-text", message, fault.hint)


class _Once:
    """Draws a face on first use. `functools.cache` measured 990 bytes and 6 µs a card; this, 56 and 0.4."""

    __slots__ = ("_draw", "_drawing")

    def __init__(self, draw: LazyDrawing) -> None:
        self._draw = draw
        self._drawing: Drawing | None = None

    def __call__(self) -> Drawing:
        self._drawing = self._drawing or self._draw()
        return self._drawing


def _together(under: LazyDrawing, over: LazyDrawing) -> LazyDrawing:
    def draw() -> Drawing:
        return Drawing(*under().size, (Use(under()), Use(over())), (*under().findings, *over().findings))

    return _Once(draw)


class Faces:
    """Finds the art for the faces of one game's pieces. None is to be drawn if any `faults` have gathered."""

    def __init__(self, game: Game, art: GameArt) -> None:
        self.game, self.game_art, self.content = game, art, Content(game)
        self.faults: list[Finding] = []
        self._presses: dict[Hashable, _Press] = {}
        self._shown_elsewhere, self._together = cache(self._fields_shown_elsewhere), cache(_together)

    @property
    def draws_paths(self) -> bool:
        """Whether any template in use, or the standard look, has a `paths` layer."""
        return any(press.draws_paths for press in self._presses.values())

    def given(self, copy: Copy, face: FaceName, blank: Blank, kind: Kind) -> LazyDrawing | None:
        """What the spec or the family has for this face. `kind` is what `standard` means here."""
        name = template_name(self.game, copy, face)
        if name and name not in self.game.templates and is_picture(name):
            return self.printed(copy, STANDARD, blank, "picture", **{"standard.picture": name})
        if name:
            return self.printed(copy, name, blank, kind)
        art = self.game_art.face(copy, face, blank.size)
        return self._marked(art, copy, blank) if art and face == "front" and copy.item.fields else art

    def _marked(self, art: LazyDrawing, copy: Copy, blank: Blank) -> LazyDrawing | None:
        """A family's art under the item's own title, text, icon and colour. It gives way to an image."""
        own = {field_key(name) for name, value in copy.item.fields.items() if value} & STANDARD_FIELDS
        own -= self.game_art.fields_drawn(copy) | self._shown_elsewhere(copy.component)
        if self.game.components[self.game.item_owner(copy.component)].table:
            own.discard("title")  # It names the row.
        if not own or "image" in own:
            return None if own else art
        blanked = dict.fromkeys(STANDARD_FIELDS - own, "")
        return self._together(art, self.printed(copy, STANDARD, blank, "overlay", **blanked))

    def _fields_shown_elsewhere(self, component: str) -> set[str]:
        """Those that another component with the same items prints, as a unit's card does its text."""
        game, owner = self.game, self.game.item_owner(component)
        others = [name for name in game.components if name != component and game.item_owner(name) == owner]
        shown = [fields_shown(game, name) for name in others]
        return STANDARD_FIELDS if None in shown else {field_key(f) for fields in shown for f in fields or ()}

    def art(self, copy: Copy, face: FaceName, blank: Blank, kind: Kind) -> LazyDrawing:
        return self.given(copy, face, blank, kind) or self.printed(copy, STANDARD, blank, kind)

    def printed(self, copy: Copy, template: str, blank: Blank, kind: Kind, **facts: str) -> LazyDrawing:
        key = (copy.component, template, kind, blank)
        try:
            if key not in self._presses:
                self._presses[key] = _Press(self, *key)
            return self._presses[key].art(copy, facts)
        except InputError as error:
            self.faults += error.findings
        except BadValue as fault:
            place = self.game.item_place(copy.component, copy.key)
            self.faults.append(place.error("bad-value", f"`{copy.name}`: {fault.cause}", fault.hint))
        return partial(Drawing, *blank.size, ())
