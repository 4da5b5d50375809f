"""One fuzz target for each kind of parser. Any bytes must give a result, or findings that help."""

import math
import random
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import click

import pnp
from pnp.cli.options import read_pairs
from pnp.diagnostics import PnpError
from pnp.draw.art.game_art import GameArt
from pnp.draw.book.rulebook import rulebook_pages
from pnp.draw.pieces import pieces_of
from pnp.games.family import family_of
from pnp.jobs.load import changed
from pnp.jobs.matches import engine_of, varied
from pnp.jobs.odds import odds
from pnp.jobs.print_options import print_options
from pnp.jobs.printout import printout_of
from pnp.jobs.proofs import prove_rules
from pnp.jobs.replay import replay
from pnp.playtest.validation.analyst import Effort
from pnp.spec.editing.changes import with_value
from pnp.spec.editing.saving import write_values
from pnp.spec.editing.yaml_edits import with_yaml_value
from pnp.spec.model import tuning, values
from pnp.spec.model.layout import read_layout
from pnp.spec.model.paths import PortRing
from pnp.spec.reading.text_files import decode
from pnp.spec.reading.yaml_tree import parse_yaml
from pnp.spec.tables.number_formats import UnknownFormat, formatted
from tests.fuzz import samples
from tests.fuzz.samples import RACE, SKIRMISH, game


class Reader(NamedTuple):
    """One way in: `read(content, scratch_folder)`, and a function that gives good input for it."""

    read: Callable
    seeds: Callable


class Target(NamedTuple):
    """`pages` of the manual give the words for its dictionary."""

    readers: dict[str, Reader]
    pages: tuple[str, ...]
    extra_words: tuple[str, ...] = ()

    def words(self):
        return (*samples.doc_words(*self.pages), *self.extra_words)


def seeds_of(reader):
    return [seed if isinstance(seed, bytes) else seed.encode() for seed in reader.seeds()]


def check(reader, content, folder):
    """The property. Says whether the input was accepted."""
    try:
        reader.read(content, folder)
    except PnpError as error:
        errors = [finding for finding in error.findings if finding.severity == "error"]
        assert errors, "refused without an error"
        for finding in errors:
            assert finding.message and finding.hint, f"{finding.code} lacks a cause or a hint"
        return False
    return True


def mutated(content, words, rng: random.Random):
    """Swaps, drops or repeats a word or a line, which gets further into a parser than changed bytes do."""
    pattern = rng.choice(
        (rb"[\w.%-]+", rb"[\w.%-]+", rb"\d+", rb"[^\w\s]", rb".*\n?", rb"\{[^{}]*\}|<[^<>]*>")
    )
    if not (parts := [match for match in re.finditer(pattern, content) if match[0]]):
        return content + rng.choice(words).encode()
    part = rng.choice(parts)
    word = rng.choice(rng.choice((words, samples.AWKWARD))).encode()
    repeated = part[0] * rng.choice((2, 2, 3, 50))
    new = rng.choice(
        (word, word, word, part[0] + word, word + b" " + part[0], b"", repeated, rng.choice(parts)[0])
    )
    return content[: part.start()] + new + content[part.end() :]


def _typed(content):
    """As Python reads a command line that is not UTF-8."""
    return content.decode(errors="surrogateescape")


def _saved(folder, name, content):
    (folder / name).write_bytes(content)
    return folder / name


def _art(loaded):
    family = family_of(loaded)
    return family.art(loaded) if family else GameArt(loaded)


def _spec(content, folder):
    _saved(folder, "cards.csv", samples.CARDS.encode())
    loaded = pnp.load(_saved(folder, "game.yaml", content))
    prove_rules(loaded)
    if sum(map(loaded.piece_count, loaded.components)) < 200:
        pieces_of(loaded, _art(loaded))


def _edit(content, _):
    """Sets or adds a value beside each of a few that are there."""
    text = decode(content, "game.yaml").text
    tree = parse_yaml(text, None)
    if tree.faults or not isinstance(tree.data, dict):
        return
    rng = random.Random(len(content))
    for path in rng.choices([path for path in tree.places if path] or [("a",)], k=3):
        path = rng.choice((path, (*path[:-1], "count"), (*path, "count")))
        value = rng.choice(("14", "a: b", "é\n\u2028\x85", ["d6", "null"], {"a": None}))
        if all(isinstance(key, str) for key in path) and (edited := with_yaml_value(text, path, value)):
            assert parse_yaml(edited, None).data == with_value(tree.data, path, value)


_VALUE_PARSERS = (
    *(values.parse_offset_mm, values.parse_gap_mm, values.parse_length_mm, values.parse_size),
    *(values.parse_share, values.parse_die, values.parse_colour, tuning.parse_limits, tuning.parse_choices),
    lambda text: PortRing().parse(text.split()),
    lambda text: PortRing(6, 2).parse(text.split()),
)


def _value(content, _):
    for parse in _VALUE_PARSERS:
        try:
            result = parse(_typed(content))
        except values.BadValue as fault:
            assert fault.cause and fault.hint
        else:
            numbers = result if isinstance(result, tuple) else (result,)
            assert all(math.isfinite(number) for number in numbers if isinstance(number, float))
            assert not isinstance(result, values.Colour) or values.parse_colour(str(result)) == result


def _print_option(content, _):
    key, _, value = _typed(content).partition(" ")
    print_options(None, {key: value})


def _draw(loaded):
    for piece in pieces_of(loaded, GameArt(loaded))[::3]:
        for face in piece.faces:
            face.art()


def _template(content, folder):
    _saved(folder, "cards.csv", samples.CARDS.encode())
    _draw(pnp.load(_saved(folder, "game.yaml", samples.DECK.encode() + content)))


def _markup(content, folder):
    cell = _typed(content).replace('"', '""')
    _draw(pnp.load(_saved(folder, "cards.csv", f'title,cost,text\nMoth,2,"{cell}"'.encode(errors="replace"))))


def _rulebook(content, folder):
    _saved(folder, "rules.md", content)
    loaded = pnp.load(_saved(folder, "game.yaml", game(RACE).file.read_bytes()))
    art = _art(loaded)
    rulebook_pages(loaded, art, pieces_of(loaded, art), values.Size(180, 260))


def _question(content, folder):
    odds(_saved(folder, "cards.csv", samples.CARDS.encode()), _typed(content))


def _table(content, folder):
    """A count that is saved into a text table must be the one thing that changes."""
    loaded = pnp.load(path := _saved(folder, "cards.csv", content))
    counts = {key: item.count for key, item in loaded.items("cards").items()}
    if sum(counts.values()) < 1000:
        last = list(counts)[-1]
        counts[last] = sum(counts.values()) + 1  # Never the others' sum, which would make `Total` a total.
        write_values(loaded, {("components", "cards", "items", last, "count"): counts[last]})
        assert [item.count for item in pnp.load(path).items("cards").values()] == [*counts.values()]


def _workbook_part(suffix, name):
    def read(content, folder):
        pnp.load(_saved(folder, f"cards.{suffix}", samples.with_member(suffix, name, content)))

    return Reader(read, lambda: [samples.member(suffix, name)])


def _number_format(content, _):
    number, _, code = _typed(content).partition("|")
    with suppress(UnknownFormat):
        formatted(float(number) if re.fullmatch(r"-?\d+(\.\d+)?(e-?\d+)?", number) else 1.5, code)


def _layout(name, content, folder):
    loaded = game(name)
    is_inline = b"=" in content and b"\n" not in content
    layout = read_layout(loaded, _typed(content) if is_inline else _saved(folder, "layout.txt", content))
    if layout.grid:
        family_of(loaded).analyst(loaded).judge(layout, Effort(jobs=1))
    else:
        engine = engine_of(loaded)
        code = engine.read_layout(layout)
        assert engine.read_layout(read_layout(loaded, engine.layout_words(code))) == code


def _options(name, content, _):
    """A line is `set PATH=VALUE`, `count ITEM=N` or `vary NAME=CHOICES`."""
    lines = [line.partition(" ") for line in _typed(content).split("\n")]
    try:
        changes, counts, vary = (
            read_pairs(None, click.Option(["--x"]), tuple(text for word, _, text in lines if word == flag))
            for flag in ("set", "count", "vary")
        )
    except click.BadParameter:
        return
    loaded = pnp.load(game(name), values=changes, counts=counts)
    prove_rules(loaded)
    if axes := varied(loaded, vary):
        changed(loaded, {axis.path: axis.choices[-1] for axis in axes})


def _record(name, content, folder):
    replay(game(name), record=_saved(folder, "saved.json", content))


def _manifest(content, folder):
    loaded = pnp.load(_saved(folder, "cards.csv", samples.CARDS.encode()))
    printout_of(loaded, since=_saved(folder, "manifest.json", content))


def _sheet_layout(content, folder):
    loaded = pnp.load(_saved(folder, "cards.csv", samples.CARDS.encode()))
    assert printout_of(loaded, {"sheet_layout": str(_saved(folder, "die.yaml", content))}).pages


def _of(*seeds):
    return lambda: seeds


_XML_WORDS = (
    *(
        "<f>1</f>",
        "<v>1</v>",
        ' t="s"',
        ' t="e"',
        ' t="d"',
        ' t="b"',
        ' s="9"',
        "XFD1048576",
        "<row/>",
        "<c/>",
    ),
    *("<text:s text:c='9'/>", "<text:span>a</text:span>", "<table:covered-table-cell/>", "&#10;", "_xD800_"),
    *(' table:number-rows-spanned="9"', ' table:number-rows-repeated="9"', ' office:value="1"', "_x000D_"),
    *("sep=;\n", "Total", '="007"', '"', ";", "[>1]", "mmm", "e+", "?/8"),
)

TARGETS = {
    "spec": Target(
        {"load": Reader(_spec, samples.specs), "edit": Reader(_edit, samples.specs)},
        ("spec.md", "components.md", "tile-race.md", "playtesters.md"),
        (
            "&a ",
            "*a",
            "<<: *a",
            "? ",
            "- ",
            "|\n",
            ">-\n",
            "---\n",
            "!!str ",
            "%YAML 1.1\n",
            '"\\ud800"',
            " #",
        ),
    ),
    "values": Target(
        {
            "value": Reader(
                _value,
                _of(
                    *(
                        "30mm",
                        "-2.5 in",
                        '2 1/2"',
                        "63 x 88mm",
                        "poker landscape",
                        "45%",
                        "d6",
                        "#0072b280",
                        "navy",
                    ),
                    *("rgba(1,2,3,.4)", "hsl(9,50%,50%)", "4..20:2", "d4..d12,x", "NS E-W", "0-11 3-4"),
                ),
            ),
            "print-option": Reader(
                _print_option,
                _of("paper 200 x 300mm", "paper a4", "scale 99%", "back_offset 1mm,-0.5mm", "bleed 3mm"),
            ),
        },
        ("spec.md", "printing.md"),
    ),
    "text": Target(
        {
            "template": Reader(_template, samples.templates),
            "markup": Reader(
                _markup, _of("**Deal** {cost} *and* ***more*** :flame: \\* \\{\nשלום (2*3) a-b")
            ),
            "rulebook": Reader(_rulebook, samples.rulebooks),
            "roll": Reader(
                lambda content, _: odds(None, _typed(content)),
                _of(
                    "total at least 8 or two pairs on 4d6 + d4 - 1",
                    "at least 2 hits and no blanks on 3d[hit, 2 hits, -, 1.5]",
                    "highest at most 5 and a run of 3 or more on three d8",
                ),
            ),
            "question": Reader(_question, _of(*samples.QUESTIONS)),
        },
        ("templates.md", "rulebook.md", "playtesters.md"),
    ),
    "tables": Target(
        {
            "delimited": Reader(
                _table,
                _of(
                    samples.CARDS,
                    "sep=;\r\nMy deck\r\n\r\ntitle;text;count\r\n"
                    'A; "x\n""y""" ;2\r\nB;="007"\r\nTotal;;3\r\n',
                    "title\tqty\nCafé\t2x\n".encode("cp1252"),
                    "```\ntitle|qty\nCafé|2\n```".encode("utf-16"),
                ),
            ),
            "list": Reader(
                lambda content, folder: pnp.load(_saved(folder, "cards.json", content)),
                _of(
                    '[{"title": "Moth \\ud83d\\udd25", "count": 2, "hp": [1, {"a": null}]}, "Bat"]',
                    '{"cards": {"Moth": {"Num": 2}}, "more": {"Bat": {}}}',
                    "- [title, count]\n- [Moth, 2]\n",
                    "cards:\n  - {title: Moth}\n  - title: Bat\n    qty: 2\n",
                ),
            ),
            "item-sources": Reader(
                _spec,
                _of(
                    "format: 1\ntitle: A\ncomponents:\n  a:\n    type: cards\n    items: {x 2: {count: 2}}\n"
                    "    product: {suit: [x, {suit: y, count: 2}], rank: [A, 2..4], text: hi}\n",
                    "format: 1\ntitle: A\ncomponents:\n  a:\n    type: cards\n    table: cards.csv\n"
                    "    encoding: cp1250\n    headers: {title: Name}\n",
                ),
            ),
            "number-format": Reader(_number_format, _of(*samples.NUMBER_FORMATS)),
            "xlsx-sheet": _workbook_part("xlsx", "xl/worksheets/sheet1.xml"),
            "xlsx-styles": _workbook_part("xlsx", "xl/styles.xml"),
            "xlsx-book": _workbook_part("xlsx", "xl/workbook.xml"),
            "xlsx-texts": _workbook_part("xlsm", "xl/sharedStrings.xml"),
            "xlsx-links": _workbook_part("xlsx", "xl/_rels/workbook.xml.rels"),
            "ods": _workbook_part("ods", "content.xml"),
            "whole-workbook": Reader(
                lambda content, folder: pnp.load(_saved(folder, "cards.xls", content)),
                lambda: [samples.workbook(suffix) for suffix in ("xls", "ods")],
            ),
        },
        ("spec.md",),
        _XML_WORDS,
    ),
    "layouts": Target(
        {
            "race": Reader(
                partial(_layout, RACE),
                _of(
                    "south=oo.o..oo north=..oo.oo.",
                    'south: "o......." # a\nnorth: oooooooo',
                    samples.RACE_POSITION,
                ),
            ),
            "skirmish": Reader(
                partial(_layout, SKIRMISH),
                _of(
                    "walls=c2,b4,d6,e8", "walls:\n  - c2\n  - b4\n  - d6\n  - e8\n", samples.SKIRMISH_POSITION
                ),
            ),
        },
        ("tile-race.md",),
        ("W", "R", "r", "B", "b", "C", "M", "RB", "NESW", "NE/SW", "EW", "N", "o", ".", "grid:", "a0", "f10"),
    ),
    "options": Target(
        {
            "race": Reader(
                partial(_options, RACE),
                _of(
                    "set rules.edges=free\nset components.board.rows=9\ncount curve=14",
                    "set supply=[a bag, a pencil]\nset supply.0=x\ncount tunnel-tiles.tee=0",
                    "set components.tunnel-tiles.items.fork={count: 2, paths: [NE, S]}",
                    "vary curve=4..20:2\nvary rules.hand=2,3\nvary tee.paths=NS",
                    "set targets.draws.max=5%\nset layouts.even.south=o\nset sides.south.colour=#fff",
                ),
            ),
            "skirmish": Reader(
                partial(_options, SKIRMISH),
                _of(
                    "set rules.river_cost=3\ncount runner=4\nvary cannon.die=d4..d12",
                    "set components.board.columns=7",
                ),
            ),
        },
        ("spec.md", "components.md", "tile-race.md"),
        ("\nset ", "\ncount ", "\nvary ", "components.", "rules.", "items.", "tune.", "print.", "templates."),
    ),
    "records": Target(
        {
            "race": Reader(partial(_record, RACE), partial(samples.records, RACE)),
            "skirmish": Reader(partial(_record, SKIRMISH), partial(samples.records, SKIRMISH)),
            "manifest": Reader(_manifest, samples.manifests),
            "sheet layout": Reader(
                _sheet_layout, _of("paper: a4\nsize: poker\ncolumns: 3\nrows: 2\nrow_gap: 2mm\ntop: 9mm\n")
            ),
        },
        ("tile-race.md",),
        (
            "true",
            "false",
            "NaN",
            "\\ud800",
            "\\u0000",
            "greedy",
            "search",
            "random",
            "human",
            "walls=",
            "cls=",
        ),
    ),
}
