"""Turns a script's Markdown into strips."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, cast
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node

from pnp.diagnostics import Place
from pnp.draw.art.lettering import miniature
from pnp.draw.art.palette import DARK_EARTH
from pnp.draw.book.columns import Strip, height_mm, spaced, stacked
from pnp.draw.book.compositor import PANEL_INSET_MM, Cell, Compositor, rule
from pnp.draw.book.illustrator import Illustrator
from pnp.draw.book.inventory import Inventory
from pnp.draw.book.script import Script
from pnp.draw.drawing import Mark, Use
from pnp.draw.geometry import shift
from pnp.draw.piece import Piece
from pnp.draw.text.style import Align, Span, TextStyle
from pnp.spec.model.values import Size

MAX_NESTING = 8
_NARROWEST_TEXT_MM = 15
_NARROWEST_SLOT_MM = 6  # For a table's column, or one figure in a row.
_DEEPEST_EMPHASIS = 20
_FIGURE_GAP_MM = 4
_SPACED_PICTURE = re.compile(r"!\[[^\[\]]*\]\(([^()]{1,200}\.\w{3,4})\)")
_ADDRESS = re.compile(r"[:#]|\.\w")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_APOSTROPHE = re.compile(r"(?<=[^\W\d])'")  # The parser curls quotes everywhere but in captions.
_INLINE_PICTURE = Size(40, 10)
# HTML is not read: `<dmg>` prints as typed.
_PARSER = MarkdownIt("commonmark", {"html": False, "typographer": True, "maxNesting": 100}).enable(
    ["table", "smartquotes"]
)


def parse(script: Script) -> list[Node]:
    tokens = _tokens(script.lines)
    for token in tokens:
        if token.map and any(child.level > _DEEPEST_EMPHASIS for child in token.children or ()):
            script.fault(
                script.places[token.map[0]], "this has too much emphasis inside emphasis", "remove some `*`"
            )
            token.children = []
    return Node(tokens).children


def _tokens(lines: Sequence[str]) -> list[Token]:
    """To Markdown, `[Action]: Move` defines a link and prints nothing. Here only an address does that."""
    found: dict[str, Any] = {}
    tokens = _PARSER.parse("\n".join(lines), found)
    definitions = [*found.get("references", {}).values(), *found.get("duplicate_refs", ())]
    if words := {each["map"][0] for each in definitions if not _ADDRESS.search(each["href"])}:
        escaped = (line.replace("[", "\\[", 1) if at in words else line for at, line in enumerate(lines))
        return _PARSER.parse("\n".join(escaped))
    return tokens


@dataclass(frozen=True)
class Setter:
    """Sets a rulebook's Markdown as strips. `figure_mm` is the tallest that a figure may be."""

    script: Script
    compositor: Compositor
    illustrator: Illustrator
    inventory: Inventory
    pieces: Sequence[Piece]
    figure_mm: float

    def blocks(self, nodes: Sequence[Node], width_mm: float, depth: int = 0) -> list[Strip]:
        if nodes and (depth > MAX_NESTING or (depth and width_mm < _NARROWEST_TEXT_MM)):
            hint = "indent it less, or print on larger paper"
            self.script.fault(self.place(nodes[0]), "this is nested too deeply to print", hint)
            return []
        return [strip for node in nodes for strip in self._block(node, width_mm, depth)]

    def place(self, node: Node) -> Place:
        while node.parent and not node.map:
            node = node.parent
        return self.script.places[node.map[0] if node.map else 0]

    def spans(self, node: Node, style: TextStyle) -> list[Span]:
        return [span for child in node.children for span in self._inline(child, style)]

    def _block(self, node: Node, width_mm: float, depth: int) -> list[Strip]:
        compositor, place = self.compositor, self.place(node)
        match node.type:
            case "heading":
                level = int(node.tag[1:])
                return compositor.heading(
                    self.spans(node, compositor.heading_style(level)), level, width_mm, place
                )
            case "paragraph":
                return self._paragraph(node.children[0], width_mm)
            case "bullet_list" | "ordered_list":
                return self._list(node, width_mm, depth)
            case "blockquote":
                return compositor.panel(
                    self.blocks(node.children, width_mm - 2 * PANEL_INSET_MM, depth + 1), width_mm
                )
            case "table":
                return self._table(node, width_mm)
            case "hr":
                return [Strip(compositor.gap_mm, (rule(width_mm, compositor.gap_mm / 2),), compositor.gap_mm)]
        code = node.content.rstrip("\n").expandtabs(4).replace(" ", "\N{NO-BREAK SPACE}")
        return compositor.panel(
            compositor.text(code, compositor.body, width_mm - 2 * PANEL_INSET_MM, place), width_mm
        )

    def _paragraph(self, inline: Node, width_mm: float) -> list[Strip]:
        compositor = self.compositor
        shown = [
            child
            for child in inline.children
            if child.children or child.type == "image" or child.content.strip()
        ]
        if shown and all(child.type == "image" for child in shown):
            if _address(shown[0]) == "components:" and len(shown) == 1:
                return self.inventory.strips(self.pieces, width_mm)
            return self._figures(shown, width_mm)
        strips = compositor.text(
            self.spans(inline, compositor.body), compositor.body, width_mm, self.place(inline)
        )
        if inline.content.rstrip("*_").endswith(":"):  # It leads into what follows.
            strips[-1:] = [strip._replace(keep=True) for strip in strips[-1:]]
        return spaced(strips, compositor.gap_mm)

    def _list(self, node: Node, width_mm: float, depth: int) -> list[Strip]:
        compositor, first = self.compositor, int(node.attrs.get("start", 1))
        is_ordered = node.type == "ordered_list"
        markers = [f"{first + k}." if is_ordered else "•–"[depth % 2] for k in range(len(node.children))]
        indent_mm = compositor.setter.width_mm(markers[-1], compositor.body) + 2.6
        strips = []
        for marker, entry in zip(markers, node.children, strict=True):
            strips += compositor.item(
                marker, self.blocks(entry.children, width_mm - indent_mm, depth + 1), indent_mm
            )
        return strips if depth else spaced(strips, compositor.gap_mm * 0.8)

    def _table(self, node: Node, width_mm: float) -> list[Strip]:
        header, *body = (row for part in node.children for row in part.children)
        columns = len(header.children)
        if width_mm / columns < _NARROWEST_SLOT_MM:
            self.script.fault(self.place(node), "this table has more columns than fit", "split it in two")
            return []
        for row in body:  # The parser drops any cells past the header's.
            line = self.script.lines[row.map[0]] if row.map else ""
            if "".join(_CELL_BORDER.split(line.lstrip("> \t").removeprefix("|"))[columns:]).strip():
                cause = "this row has more cells than the table's header, and the rest are left out"
                hint = "add a column to the header, or type `\\|` for the sign itself"
                self.script.faults.append(self.place(row).warning("bad-rulebook", cause, hint))
        return self.compositor.table(
            [list(map(self._cell, row.children)) for row in (header, *body)], width_mm
        )

    def _cell(self, node: Node) -> Cell:
        align = str(node.attrs.get("style", "start")).removeprefix("text-align:").replace("center", "centre")
        style = self.compositor.small._replace(
            colour=self.compositor.body.colour, bold=node.type == "th", align=cast(Align, align)
        )
        return self.spans(node, style), style, self.place(node)

    def _figures(self, images: Sequence[Node], width_mm: float) -> list[Strip]:
        """Side by side, each over its caption."""
        slot_mm = (width_mm + _FIGURE_GAP_MM) / len(images) - _FIGURE_GAP_MM
        if slot_mm < _NARROWEST_SLOT_MM:
            hint = "put a blank line between them to start another row"
            self.script.fault(self.place(images[0]), "more figures stand in this row than fit", hint)
            return []
        style = self.compositor.small._replace(align="centre", italic=True)
        drawn = [
            (picture, image)
            for image in images
            if (
                picture := self.illustrator.draw(
                    _address(image), Size(slot_mm, self.figure_mm), self._place_of(image)
                )
            )
        ]
        if not drawn:
            return []
        foot_mm, tallest_caption_mm = max(picture.height_mm for picture, _ in drawn), 0.0
        marks: list[Mark] = []
        for number, (picture, image) in enumerate(drawn):
            x_mm = (number + (len(images) - len(drawn)) / 2) * (slot_mm + _FIGURE_GAP_MM)
            caption = self.compositor.text(self.spans(image, style), style, slot_mm, self.place(image))
            marks.append(
                Use(picture, shift(x_mm + (slot_mm - picture.width_mm) / 2, foot_mm - picture.height_mm))
            )
            marks += stacked(caption, x_mm, foot_mm + 1)
            tallest_caption_mm = max(tallest_caption_mm, height_mm(caption))
        return [Strip(foot_mm + 1.6 + tallest_caption_mm, tuple(marks), self.compositor.gap_mm * 1.5)]

    def _place_of(self, inline: Node) -> Place:
        """Its own line, within a paragraph of several."""
        holder = inline
        while holder.parent and not holder.map:
            holder = holder.parent
        lines = range(*holder.map) if holder.map else ()
        return next(
            (self.script.places[k] for k in lines if _address(inline) in self.script.lines[k]),
            self.place(inline),
        )

    def _warn_of_unread_pictures(self, text: Node) -> None:
        """To Markdown, an address with a space in it is no address."""
        for name in _SPACED_PICTURE.findall(text.content):
            if " " in name:
                cause = f"the picture `{name}` has a space in its name, so it prints as words"
                hint = f"put the name in angle brackets: `(<{name}>)`"
                self.script.faults.append(self.place(text).warning("bad-rulebook", cause, hint))

    def _inline(self, node: Node, style: TextStyle) -> Iterator[Span]:
        match node.type:
            case "text":
                self._warn_of_unread_pictures(node)
                yield from self.illustrator.with_icons_and_tags(
                    _APOSTROPHE.sub("’", node.content), style, self.place(node)
                )
            case "softbreak" | "hardbreak":
                yield Span(" " if node.type == "softbreak" else "\n", style)
            case "code_inline":
                yield Span(node.content, style._replace(bold=True, colour=DARK_EARTH))
            case "image" if _address(node) == "components:":
                hint = "put it on a line of its own, with a blank line before and after"
                self.script.fault(self._place_of(node), "`{components}` is inside other text", hint)
            case "image":
                if picture := self.illustrator.draw(_address(node), _INLINE_PICTURE, self._place_of(node)):
                    yield Span(miniature(picture, style.size_mm / picture.height_mm), style)
            case "link":
                yield from self.spans(node, style)
                address = _PARSER.normalizeLinkText(str(node.attrs["href"]))
                is_spelt_out = address.removeprefix("mailto:") == "".join(c.content for c in node.children)
                if not (node.markup == "autolink" or is_spelt_out or address.startswith("#")):
                    yield Span(f" ({address})", style)  # Paper cannot be clicked.
            case _:
                bold, italic = style.bold or node.type == "strong", style.italic != (node.type == "em")
                yield from self.spans(node, style._replace(bold=bold, italic=italic))


def _address(image: Node) -> str:
    return unquote(str(image.attrs["src"]))
