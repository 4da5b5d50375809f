"""Finds other tools' markup in the items' fields, which would print as typed."""

import re
from collections.abc import Iterator

from pnp.diagnostics import Finding, listed
from pnp.spec.model.game import Game
from pnp.spec.tables.checks import some_rows

_OUR_WAY = {
    r"(?<!\\)\\(?:r\\)?n|\\13\\|</?(?:br|p|div|li) ?/?>|\[br\]": (
        'a real line break (Alt+Enter in a cell, or "\\n" within double quotes in YAML)'
    ),
    r"</(?:b|strong)>|\[/b\]|\\textbf\{": "`**bold**`",
    r"</(?:i|em)>|\[/i\]|\\(?:textit|emph)\{": "`*italic*`",
    r"<img |\[/img\]": "`:name:` for an icon",
    r"&(?:amp|lt|gt|nbsp|quot|apos|[mn]dash|#\d+);": "the character itself",
    r"</(?:u|s|span|font|center|color|size|su[bp])>|\[/(?:u|color|size)\]": "`[red]a tag[/red]`",
}
_ANY = re.compile("|".join(f"({pattern})" for pattern in _OUR_WAY), re.IGNORECASE)
_SIGNS = re.compile(r"[\\<\[&]")
_FILE_NAME = re.compile(r"\.[A-Za-z]{3,4}$")


def foreign_markup(game: Game) -> Iterator[Finding]:
    """One warning for each component that has any."""
    for name, component in game.components.items():
        places = []
        examples: dict[int, str] = {}
        for key, item in component.items.items():
            for field, text in item.fields.items():
                if not _SIGNS.search(text) or _FILE_NAME.search(text):
                    continue
                for found in _ANY.finditer(text):
                    examples.setdefault(found.lastindex or 0, found[0].strip())
                    places.append(game.item_place(name, key, field))
        if places:
            rows = some_rows([place.line for place in places], "row" if component.table else "line")
            typed = listed(f"`{example}`" for example in examples.values())
            ways = (way for group, way in enumerate(_OUR_WAY.values(), 1) if group in examples)
            message = f"another tool's markup prints as typed, in {rows}: {typed}"
            yield places[0].warning("foreign-markup", message, f"use {listed(ways)}")
