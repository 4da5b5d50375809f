import csv
import re
import zipfile
from pathlib import Path

import pytest

import pnp
from pnp.draw.book import markdown, repeats, script
from pnp.draw.pictures import library, raster, vector
from pnp.draw.templates import check, design
from pnp.draw.text import game_fonts
from pnp.export import manifest, png
from pnp.games.own import box
from pnp.games.skirmish.kernels import encoding as skirmish
from pnp.games.tile_race.kernels import encoding as race
from pnp.jobs import matches, sheet_layouts, sweep
from pnp.jobs.find_layouts import MAX_LAYOUTS
from pnp.jobs.printout import printout_of
from pnp.play import record
from pnp.play.bots import names
from pnp.playtest.odds import dice, enumeration, parsing
from pnp.rules.compiler import subset
from pnp.rules.runtime import memory
from pnp.sheets import sheet_limit
from pnp.spec.maps import lines
from pnp.spec.model import (
    boards,
    expressions,
    fields,
    layout,
    map_keys,
    paints,
    paths,
    replacements,
    sequences,
    sheet_layout,
    tuning,
    values,
)
from pnp.spec.model.dice import MAX_DICE
from pnp.spec.model.document import MAX_DEPTH
from pnp.spec.reading import consistency, item_sources, reader, text_files, yaml_tree
from pnp.spec.tables import delimited, formats, grid, workbook_size
from pnp.studio.design import item_edits
from pnp.studio.project import new_project
from tests.spec.tables.test_workbooks import column, with_sheet_xml, write_ods, write_xls, write_xlsx

LIMITS = {
    "Spec file": [reader.MAX_SPEC_BYTES],
    "Nesting of keys and lists": [MAX_DEPTH],
    "Values, with aliases written out": [yaml_tree.MAX_VALUES],
    "Text that aliases stand for": [yaml_tree.MAX_COPIED_CHARACTERS],
    "A length": [values.MAX_LENGTH_MM],
    "Table file": [formats.MAX_TABLE_BYTES],
    "File in the old XLS format": [workbook_size.MAX_XLS_BYTES],
    "XLSX or ODS, unpacked": [workbook_size.MAX_UNZIPPED_BYTES, workbook_size.MAX_XML_TAGS],
    "Rows, pictures in folders and items of products, in all of a game": [grid.MAX_ROWS],
    "Fields of a product: items times fields": [grid.MAX_CELLS],
    "Sheets for `sheet: all`": [item_sources.MAX_SHEETS],
    "Columns": [grid.MAX_COLUMNS],
    "Cells: rows times columns": [grid.MAX_CELLS],
    "Text in all its cells": [grid.MAX_CHARACTERS],
    "Lines of a CSV file, blank ones included": [delimited.MAX_LINES],
    "One cell of a CSV file": [csv.field_size_limit()],
    "Paths on one tile": [paths.MAX_PATHS],
    "Pieces in a game": [consistency.MAX_PIECES],
    "Columns or rows of a board": [boards.MAX_BOARD_SIDE],
    "Kinds of terrain, of edge, of road or of track on a board": [map_keys.MAX_KINDS],
    "Steps in all of a board's edges, roads and tracks": [lines.MAX_LINE_STEPS],
    "A step's `cost`": [map_keys.MAX_COST],
    "Sheets of pieces in a build": [sheet_limit.MAX_SHEETS],
    "Picture": [library.MAX_PICTURE_BYTES, raster.MAX_PIXELS],
    "SVG picture": [vector.MAX_TAGS],
    "Font file": [game_fonts.MAX_FONT_BYTES],
    "A PNG that pnp writes": [png.MAX_PIXELS],
    "A layer's `repeat`": [sequences.MAX_REPEATS, design.MAX_REPEAT_DEPTH],
    "A layer's `grid`": [sequences.MAX_CELLS, sequences.MAX_REPEATS],
    "Copies of one layer on a face": [check.MAX_COPIES],
    "A sum in braces": [expressions.MAX_EXPRESSION_LENGTH, expressions.MAX_SIGNS, expressions.MAX_DIGITS],
    "A look-up, or `replace`": [
        replacements.MAX_ENTRIES,
        replacements.MAX_ENTRY_LENGTH,
        replacements.MAX_REPLACEMENT_LENGTH,
    ],
    "A gradient": [paints.MAX_GRADIENT_COLOURS],
    "A shadow, or the outline of letters": [paints.MAX_EFFECT_MM],
    "Sheet layout": [sheet_layouts.MAX_LAYOUT_BYTES, sheet_layout.MAX_SLOTS_A_SIDE],
    "Files dropped on the studio": [new_project.MAX_UPLOADED_FILES, new_project.MAX_UPLOAD_BYTES],
    "A file edited as text in the studio": [text_files.MAX_TEXT_BYTES],
    "A name typed in the studio": [item_edits.MAX_NAME_CHARACTERS],
    "Fields that quote fields": [fields.MAX_FILLED_LENGTH, fields.MAX_QUOTE_DEPTH],
    "Rulebook file": [text_files.MAX_TEXT_BYTES],
    "Lists and quotes in a rulebook": [markdown.MAX_NESTING],
    "Values that a rulebook quotes": [script.MAX_FILLED_LENGTH],
    "Manifest for `--changed-since`": [manifest._MAX_BYTES],
    "`tile-race` board": [race.MAX_SIDE],
    "`tile-race` kinds of tunnel tile": [race.MAX_KINDS],
    "`skirmish` board": [skirmish.MAX_LANES, skirmish.MAX_ROWS],
    "`skirmish` units": [skirmish.MAX_ARMY, skirmish.MAX_ITEMS],
    "`skirmish` walls": [skirmish.MAX_WALLS],
    "`skirmish` dice": [MAX_DICE, skirmish.MAX_POINTS],
    "Own rules: the file": [subset.MAX_LINES, subset.MAX_NODES, subset.MAX_NESTING],
    "Own rules: what they use": [box.MAX_PIECES, box.MAX_SQUARES],
    "Own rules: a game": [memory.MAX_TURNS, memory.MAX_CHOICES, memory.MAX_STEPS],
    "Own rules: values": [len(str(memory.MAX_NUMBER + 1)) - 1, memory.MAX_ITEMS, memory.MAX_DEPTH],
    "Own rules: memory": [memory.MAX_KEPT_WORDS, memory.HEAP_WORDS],
    "Layouts from one search": [MAX_LAYOUTS],
    "Lines that `{each}` makes": [repeats.MAX_REPEATED_LINES],
    "Layout or position file": [layout.MAX_FILE_BYTES],
    "Saved game": [record._MAX_BYTES],
    "Values in one `--vary`": [tuning.MAX_CHOICES],
    "Points in a sweep": [sweep.MAX_POINTS],
    "Games in a run": [matches.MAX_GAMES],
    "`--jobs`": [matches.MAX_JOBS],
    "Iterations of the `search` bot": [names.MAX_ITERATIONS],
    "Dice in a roll, and faces of each": [dice.MAX_DICE, dice.MAX_FACES],
    "Different pieces in a question about sets or runs": [enumeration.MAX_SORTS],
    "An odds question": [parsing._MAX_LENGTH, parsing.MAX_HAND],
}
ROWS = [["title", "cost"], ["Moth", "1"], ["Bee", "2"], ["Bat", "3"]]


def write_csv(path, rows):
    path.write_text("\n".join(map(",".join, rows)), encoding="utf-8")
    return path


def test_the_manual_gives_the_figures_that_the_code_uses():
    page = (Path(__file__).parents[1] / "docs/limits.md").read_text(encoding="utf-8")
    stated = {
        what: [
            int(digits.replace(",", "")) * (10**6 if millions else 1)
            for digits, millions in re.findall(r"(\d[\d,]*)( MB| million)?", most)
        ]
        for what, most in re.findall(r"(?m)^\| (.+) \| (.*\d.*) \|$", page)
    }
    assert stated == LIMITS


@pytest.mark.parametrize("write", [write_csv, write_xlsx, write_xls, write_ods])
@pytest.mark.parametrize(
    ("limit", "size"), [("MAX_ROWS", 3), ("MAX_COLUMNS", 2), ("MAX_CELLS", 6), ("MAX_CHARACTERS", 22)]
)
def test_a_table_may_reach_a_limit_but_not_pass_it(tmp_path, monkeypatch, write, limit, size):
    path = write(tmp_path / "deck.xlsx", ROWS)
    monkeypatch.setattr(grid, limit, size)
    assert column(pnp.load(path), "cost") == ["1", "2", "3"]
    monkeypatch.setattr(grid, limit, size - 1)
    with pytest.raises(pnp.InputError, match="too-large"):
        pnp.load(path)


@pytest.mark.parametrize("write", [write_xlsx, write_ods])
def test_a_workbooks_rows_are_counted_before_it_is_parsed(tmp_path, monkeypatch, write):
    monkeypatch.setattr(grid, "MAX_ROWS", 2)
    with (
        zipfile.ZipFile(write(tmp_path / "deck", ROWS)) as archive,
        pytest.raises(pnp.InputError, match="2 rows"),
    ):
        workbook_size.check_zipped_size(archive, "deck")


@pytest.mark.parametrize(("write", "limit"), [(write_xlsx, "MAX_XML_TAGS"), (write_xls, "MAX_XLS_BYTES")])
def test_a_workbook_that_would_be_slow_to_parse_is_refused(tmp_path, monkeypatch, write, limit):
    monkeypatch.setattr(workbook_size, limit, 100)
    with pytest.raises(pnp.InputError, match="too-large"):
        pnp.load(write(tmp_path / "deck.xlsx", ROWS))


def test_formatted_blanks_and_far_rows_cost_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(grid, "MAX_ROWS", 3)
    blanks = b'<row r="9"><c r="XFD9" s="0"/></row><row r="999999999"><c s="0"/></row></sheetData>'
    path = with_sheet_xml(write_xlsx(tmp_path / "deck.xlsx", ROWS), b"</sheetData>", blanks)
    assert column(pnp.load(path), "cost") == ["1", "2", "3"]


def test_rows_are_counted_over_all_tables(write_spec, monkeypatch):
    monkeypatch.setattr(reader, "MAX_ROWS", 5)
    path = write_spec("components: {a: &deck {type: cards, table: deck.csv}, b: *deck}")
    write_csv(path.parent / "deck.csv", ROWS)
    with pytest.raises(pnp.InputError, match="5 rows in all"):
        pnp.load(path)


def test_aliases_cannot_multiply_long_text(write_spec):
    with pytest.raises(pnp.InputError, match="aliases here stand for more"):
        pnp.load(write_spec(f"credit: &a {'x' * 100_000}\nsupply: [{'*a, ' * 51}]"))


def test_an_svg_of_too_many_tags_is_refused():
    with pytest.raises(vector.BadAsset, match="XML tags"):
        vector.VectorArt(b"<svg>" + b"<g/>" * vector.MAX_TAGS + b"</svg>", "art.svg")


@pytest.mark.parametrize(("size", "most"), [("190 x 270mm", 30), ("150mm", 30), ("poker", 270)])
def test_a_build_may_fill_its_last_sheet_but_take_no_more(write_spec, tmp_path, monkeypatch, size, most):
    monkeypatch.setattr(sheet_limit, "MAX_SHEETS", 30)
    path = write_spec(f"components: {{cards: {{type: cards, size: {size}, items: {{a: {{}}}}}}}}")
    assert len(printout_of(pnp.load(path, counts={"a": most})).pages) == 31
    with pytest.raises(pnp.InputError, match="too-many-pages"):
        pnp.build(pnp.load(path, counts={"a": most + 1}), output=tmp_path)


@pytest.mark.parametrize(
    ("sizes", "options", "most"),
    [
        (["poker"], {"bleed": "3mm"}, 240),
        (["poker"], {"backs": "fold"}, 120),
        (["100mm", "101mm", "102mm"], {}, 20),
    ],
)
def test_too_many_sheets_are_known_before_any_piece_is_made(write_spec, monkeypatch, sizes, options, most):
    def game_of(count):
        deck = "{{type: cards, size: {}, back: standard, items: {{a: {{count: {}}}}}}}".format
        return pnp.load(
            write_spec("components:" + "".join(f"\n  {size}: {deck(size, count)}" for size in sizes))
        )

    monkeypatch.setattr(sheet_limit, "MAX_SHEETS", 30)
    pages = printout_of(game_of(most), {"backs": "none"} | options).pages
    assert sum(bool(page.placements) for page in pages) == 30
    with pytest.raises(pnp.InputError, match="too-many-pages"):
        printout_of(game_of(most + 1), options)


def test_too_many_png_pixels_are_refused_before_anything_is_written(tmp_path):
    deck = write_csv(tmp_path / "deck.csv", ROWS)
    with pytest.raises(pnp.InputError, match="too-many-pixels"):
        pnp.build(deck, output=tmp_path / "out", formats="pdf,png", paper="a3", dpi=1200)
    assert not (tmp_path / "out").exists()
