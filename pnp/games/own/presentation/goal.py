"""Finds how a game is won, in the words of its rulebook."""

import re
import textwrap
from contextlib import suppress

from markdown_it.tree import SyntaxTreeNode as Node

from pnp.diagnostics import InputError
from pnp.draw.book.markdown import parse
from pnp.draw.book.script import read_script
from pnp.spec.model.game import Game
from pnp.spec.reading.text_files import beside, read_text, shown

_MAX_LETTERS = 200
_WINNING = r"(?i)\b(?:wins?|winner|won)\b"
_HEADINGS = (
    r"(?i)\b(?:goal|aim|object(?:ive)?|win(?:ning)?|victory)\b",
    r"(?i)\bend(?:ing)?\b(?!.*(?:turn|round))",
)


def goal_of(game: Game) -> str:
    """From a section on the goal, else one on the end, else the last words on winning, else the subtitle."""
    paragraphs = _paragraphs(game)
    for wanted in _HEADINGS:
        if texts := [text for heading, text in paragraphs if re.search(wanted, heading)]:
            return _shortened(next((text for text in texts if re.search(_WINNING, text)), texts[0]))
    winning = [text for _, text in paragraphs if re.search(_WINNING, text)]
    return _shortened(winning[-1]) if winning else game.subtitle


def _paragraphs(game: Game) -> list[tuple[str, str]]:
    """Each with the heading above it. The title is none."""
    found, heading = [], ""
    with suppress(InputError):  # Typesetting the rulebook reports these.
        if game.rulebook:
            path = beside(game.folder, game.rulebook, game.place("rulebook"))
            source = read_text(path, encoding=game.document.encoding).text
            for place, node in enumerate(parse(read_script(source, shown(path), game, {}))):
                if node.type == "heading":
                    heading = _words(node) if place or node.tag != "h1" else ""
                elif node.type != "table" and (text := _words(node)):
                    found.append((heading, text))
    return found


def _words(node: Node) -> str:
    def text_of(part: Node) -> str:
        if part.type in ("text", "code_inline"):
            return part.content
        inner = "" if part.type == "image" else "".join(map(text_of, part.children))
        return inner + " " * (part.type in ("softbreak", "hardbreak", "paragraph"))

    without_marks = re.sub(r"\[/?[\w#. -]+\]|:([a-z][\w-]*):", lambda found: found[1] or "", text_of(node))
    return " ".join(without_marks.split())


def _shortened(text: str) -> str:
    """Whole sentences, as far as the first on winning. Those before it go first where there is no room."""
    sentences = re.split(r"(?<=[.!?]) (?=[A-Z])", text)
    last = next((place for place, one in enumerate(sentences) if re.search(_WINNING, one)), 0)
    kept = (" ".join(sentences[first : last + 1]) for first in range(last + 1))
    fitting = next((words for words in kept if len(words) <= _MAX_LETTERS), None)
    return fitting or textwrap.shorten(sentences[last], _MAX_LETTERS, placeholder="…")
