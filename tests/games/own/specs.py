"""Small games of own rules, written to a folder."""

import textwrap
from pathlib import Path

FILES = Path(__file__).parent / "files"
DECK = ", ".join(
    f"{suit}-{rank}: {{suit: {suit}, rank: {rank}}}"
    for suit in ("sun", "moon", "star", "wave")
    for rank in range(1, 14)
)
CARDS = {"eights": DECK, "kuhn": "jack: {rank: 1}, queen: {rank: 2}, king: {rank: 3}"}
VALUES = {"eights": "players: 2..4, hand: 5", "pig": "goal: 100"}


def write_game(folder, source, values="", cards="", more=""):
    """`source` is a rules file without its import, or the name of one in `files`."""
    folder.mkdir(parents=True, exist_ok=True)
    if source.isalpha():
        values, cards = values or VALUES.get(source, ""), cards or CARDS.get(source, "")
        source = (FILES / f"{source}.py").read_text("utf-8")
    else:
        source = "from pnp.rules import *\n" + textwrap.dedent(source).lstrip("\n")
    (folder / "rules.py").write_text(source, "utf-8")
    spec = f"format: 1\ntitle: Test\nrules: {{engine: own, file: rules.py, {values}}}\n"
    spec += f"components:\n  cards: {{type: cards, items: {{{cards or 'card: {}'}}}}}\n"
    (folder / "game.yaml").write_text(spec + textwrap.indent(textwrap.dedent(more), "  "), "utf-8")
    return folder
