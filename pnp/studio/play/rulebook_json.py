"""A game's rulebook as a tree of headings, text and figures, for the page to set at any width."""

from collections.abc import Iterator
from itertools import islice
from urllib.parse import unquote

from markdown_it.tree import SyntaxTreeNode as Node

from pnp.diagnostics import NOWHERE
from pnp.draw.art.palette import INK
from pnp.draw.book.illustrator import Illustrator
from pnp.draw.book.markdown import parse
from pnp.draw.book.script import read_script
from pnp.draw.pictures.library import PictureLibrary
from pnp.draw.text.style import DISPLAY, Span, TextStyle
from pnp.play.views import Held
from pnp.spec.model.values import Size
from pnp.spec.reading.text_files import beside, read_text, shown
from pnp.studio.findings_json import Json
from pnp.studio.pictures.game_pictures import GamePictures
from pnp.studio.pictures.store import DRAWING

_FIGURE_SIZE = Size(90, 110)
_MAX_PIECES = 200
_PLAIN = TextStyle(size_pt=9.5, colour=INK)  # As it prints.


def rulebook_json(pictures: GamePictures) -> Json:
    """`pieces` has one of each item, so that every card can be read, even in a game with no rulebook."""
    game, printout = pictures.game, pictures.printout
    kinds = ((name, key) for name in game.components for key in game.items(name))
    pieces = [pictures.held(Held(key, name, key)) for name, key in islice(kinds, _MAX_PIECES)]
    if game.rulebook is None:
        return {"text": [], "pieces": pieces}
    path = beside(game.folder, game.rulebook, game.place("rulebook"))
    source = read_text(path, encoding=game.document.encoding)
    script = read_script(source.text, shown(path), game, printout.art.facts())
    with DRAWING:
        illustrator = Illustrator(game, printout.art, printout.pieces, PictureLibrary(path.parent))
        text = [part for node in parse(script) for part in _parts(node, pictures, illustrator)]
    return {"text": text, "pieces": pieces}


def _parts(node: Node, pictures: GamePictures, illustrator: Illustrator) -> Iterator[Json | str]:
    """Words are plain strings, and all else has a `tag`. A link gives only its words."""
    children = [part for child in node.children for part in _parts(child, pictures, illustrator)]
    if node.type == "image":
        yield from _figure(unquote(str(node.attrs["src"])), children, pictures, illustrator)
    elif node.type in ("inline", "link") or node.hidden:
        yield from children
    elif node.type == "text":
        yield from (
            _span(span, pictures) for span in illustrator.with_icons_and_tags(node.content, _PLAIN, NOWHERE)
        )
    elif node.type == "softbreak":
        yield " "
    elif node.tag:
        yield {"tag": node.tag, "children": children or [node.content]}
    else:
        yield node.content


def _span(span: Span, pictures: GamePictures) -> Json | str:
    """Words or an icon, with what its tags change as CSS. The page has only the bundled fonts."""
    content, style = span
    changes = {
        "colour": ("color", style.colour.hex),
        "size_pt": ("fontSize", f"{style.size_pt / _PLAIN.size_pt:.2f}em"),
        "font": ("fontFamily", "Stencil" if style.font == DISPLAY else "inherit"),
        "bold": ("fontWeight", "bold"),
        "italic": ("fontStyle", "italic"),
        "tracking_em": ("letterSpacing", f"{style.tracking_em:.3f}em"),
    }
    css = dict(change for key, change in changes.items() if getattr(style, key) != getattr(_PLAIN, key))
    if isinstance(content, str):
        return {"tag": "span", "style": css, "children": [content]} if css else content
    icon = {"tag": "icon", "picture": pictures.drawn(content), "size_mm": content.size, "children": []}
    return {"tag": "span", "style": css, "children": [icon]}


def _figure(
    address: str, caption: list[Json | str], pictures: GamePictures, illustrator: Illustrator
) -> Iterator[Json]:
    game = pictures.game
    if address == "components:":
        counts = (f"{game.component_title(name)}: {game.piece_count(name):,}" for name in game.components)
        yield {"tag": "ul", "children": [{"tag": "li", "children": [words]} for words in counts]}
    elif drawing := illustrator.draw(address, _FIGURE_SIZE, NOWHERE):
        key = pictures.drawn(drawing)
        yield {"tag": "figure", "picture": key, "size_mm": drawing.size, "children": caption}
