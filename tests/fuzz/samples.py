"""Good input for the fuzz targets to start from, and the words that they splice into it."""

import functools
import io
import json
import re
import tempfile
import zipfile
from datetime import date
from pathlib import Path

import pnp
from pnp.files import bundled
from pnp.jobs.replay import replay
from tests.spec.tables.test_other_writers import FORMS, write_parts
from tests.spec.tables.test_workbooks import write_ods, write_xls, write_xlsx

ROOT = Path(__file__).parents[2]
RACE, SKIRMISH = "tunnels-and-trenches", "the-trenches"
AWKWARD = (
    *("0", "-1", "1", "2", "26", "27", "100", "101", "999999999", "9" * 30, "1e400", "nan", "inf", "0.001"),
    *("²", "٣", "ß", "İ", "\u2028", "\x85", "\xa0", "\u202e", "\u0301", "😀", "\ufeff", "\r\n", "\t", "\\"),
    *("[]", "{}", "null", '""', "yes", "[a, [b]]", "{a: b}", "0mm", "0.01mm", "5000mm", "100%", "0%", ".."),
)
CARDS = 'Name,Type,Cost,Text,Qty\nScout,Ally,1,Look **up**.,3\nFire ball,Spell,4,"Deal 3, :flame:",2\n'
DECK = "format: 1\ntitle: T\ncomponents:\n  cards: {type: cards, table: cards.csv, template: card}\n"
ALIASES = """format: 1
title: "T"  # why
components:
  cards: &deck
    type: cards
    items:
      a: &a {count: 2, text: 'x'}
      b: {<<: *a, count: 1}
      c:
        text: |
          two
          lines
  more: *deck
supply:
  - a bag
"""
RACE_POSITION = """turn: north
  a b  c     d  e f g h
7 . .  o     o  . o o .
6 . .  NS    .  . . . .
5 . .  └     SW . . . .
4 . .  .     .  . . . .
3 . ES NW/ES .  . . . .
2 . NS .     .  . . . .
1 . |  .     .  . . . .
0 o o  .     o  . . o o
"""
SKIRMISH_POSITION = """c m . . . .
. . . . . .
. . . . W .
. . RB . . .
. . . W . .
. . . . . .
. W . . . .
. . . rb . .
. . W . . .
. . . . . .
R C M . . .
"""
QUESTIONS = (
    "at least one scout in a hand of 3",
    "exactly 2 cards of type ally and no spell in 4 from cards",
    "total cost at most 5 in 2",
    "a card with cost over 1 or 2 or more not scout in 3",
)
NUMBER_FORMATS = (
    '3|"$"#,##0.00_);[Red]\\("$"#,##0.00\\)',
    "45323.56|dd/mm/yy h:mm AM/PM",
    "1.5|# ?/?",
    "12345|0.00E+00",
    '-0.5|0.0,"k"%;[$€-407]00-0;General;@',
    "1.5|[h]:mm:ss",
)
_ROWS = [
    ["Name", "Cost", "Qty"],
    ["Moth", (0.45, "0%", "45%"), "2"],
    ["Bee", (date(2024, 2, 1), "d mmm yyyy", "1 Feb 2024"), (3, "General", "3")],
]


def text_of(*parts):
    return ROOT.joinpath(*parts).read_text(encoding="utf-8")


def doc_blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text_of("docs", page))


def doc_words(*pages):
    """Whatever those pages of the manual put in backticks."""
    words = (word for page in pages for word in re.findall(r"`([^`\n]{1,40})`", text_of("docs", page)))
    return tuple(dict.fromkeys(words))


@functools.cache
def game(name):
    return pnp.load(bundled("specs") / name)


def specs():
    files = [*(game(name).file for name in (RACE, SKIRMISH)), ROOT / "examples/lantern-isles/game.yaml"]
    # Templates have a target of their own, and are slow to check.
    texts = [re.split(r"(?m)^styles:", file.read_text(encoding="utf-8"))[0] for file in files]
    texts = [re.sub(r"(, |\n +)(template|back): [\w-]+", "", text) for text in texts]
    parts = [f"format: 1\ntitle: T\n{block}" for block in doc_blocks("components.md", "yaml")]
    return [*texts, *parts, *doc_blocks("spec.md", "yaml"), ALIASES]


def templates():
    starter = text_of("pnp/starter/game.yaml")
    layers = re.findall(r"(?m)^ +- (\{.*\})$", text_of("examples/lantern-isles/game.yaml") + starter)
    layers += re.findall(r"(?m)^ +- (\{.*\})$", game(SKIRMISH).file.read_text(encoding="utf-8"))
    return [
        starter[starter.index("templates:") :],
        "styles: {a: {size: 9pt}}\ntemplates:\n  b: {background: red}\n"
        "  card: {extends: b, layers: [{text: a, style: a}]}",
        "lookups: {l: {1: red, otherwise: blue}}\nreplace: {Moth: ':star:'}\n"
        "templates:\n  card:\n    layers:\n"
        "      - {grid: [2..4, [1, ., 3]], text: '{(n+row)*2|signed}', fill: 'none to {row|l} outwards'}\n"
        "      - {repeat: 1..5 by 2, layers: [{text: '[red]{title|slug}[/red]', if: n % 2 <= count}]}\n"
        "      - {text: '{title}', colour: red to blue, text_outline: red, text_shadow: red 0 0 1mm}\n",
        *(f"templates:\n  card:\n    layers:\n      - {layer}\n" for layer in layers),
    ]


def rulebooks():
    chapters = (bundled("specs") / RACE / "rules.md").read_text(encoding="utf-8").split("\n## ")
    return [*(f"## {chapter}" for chapter in chapters), *doc_blocks("rulebook.md", r"\w*")]


@functools.cache
def workbook(suffix):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "book")
        if suffix == "xlsm":  # With shared texts, as Excel writes it.
            return write_parts(path, FORMS["runs of bold"][0]).read_bytes()
        if suffix == "xlsx":
            return write_xlsx(path, _ROWS, "B2:B3").read_bytes()
        return {"xls": write_xls, "ods": write_ods}[suffix](path, _ROWS).read_bytes()


def member(suffix, name):
    return zipfile.ZipFile(io.BytesIO(workbook(suffix))).read(name)


def with_member(suffix, name, content):
    old, stream = zipfile.ZipFile(io.BytesIO(workbook(suffix))), io.BytesIO()
    with zipfile.ZipFile(stream, "w") as new:
        for other in old.namelist():
            new.writestr(other, content if other == name else old.read(other))
    return stream.getvalue()


def records(name):
    whole = replay(game(name), layout=next(iter(game(name).layouts))).record.to_json()
    begun = {**whole, "actions": whole["actions"][:6], "ending": None}
    return [json.dumps(record, indent=1) for record in (whole, begun, {**begun, "layout": None})]


def manifests():
    face = {
        "id": 1,
        "component": "cards",
        "name": "Scout",
        "face": "front",
        "page": 1,
        "hash": "9f2c41d07b6e",
    }
    pieces = [face, {**face, "face": "back"}, {**face, "id": 2}]
    full = {"format": 1, "game": "cards", "pages": 1, "pieces": pieces}
    rulebook = {"text_area_mm": [180, 270], "pages_per_sheet": 2, "hashes": ["5d0e7a9c31f2"]}
    in_box = [{"component": "cards", "name": "Scout", "hashes": {"front": "9f2c41d07b6e"}}]
    reprint = full | {"source": "cards.csv", "rulebook": rulebook, "whole_box": True, "in_box": in_box}
    return [json.dumps(manifest, indent=1) for manifest in (full, reprint)]
