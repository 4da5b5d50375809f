"""Advice in the page can be followed there, so it names no command and no option."""

import re

import pytest
from openpyxl import Workbook
from PIL import Image

from pnp.diagnostics import PnpError
from pnp.games.tile_race.analysis.analyst import make_analyst
from pnp.jobs.load import load
from pnp.spec.editing.saving import write_values
from pnp.studio.design.preview import previewed
from pnp.studio.findings_json import findings_json
from tests.studio.client import DECK

FOR_A_TERMINAL = re.compile(r"--[a-z]|pnp [a-z]")
SPEC = """\
format: 1
title: Night
print: {backs: fold}
components: {cards: {type: cards, size: %s, back: standard, items: {Moth: {text: %s}}}}
"""
ON_SHEETS = SPEC.replace("backs: fold", "%s")
FILES = {
    "not-a-spec": ("game.yaml", b"just words"),
    "options-conflict": (
        "game.yaml",
        (ON_SHEETS % ("backs: fold, registration: silhouette", "poker", "A")).encode(),
    ),
    "not-in-a-slot": ("game.yaml", (ON_SHEETS % ("sheet_layout: avery-5371", "poker", "A")).encode()),
    "not-in-a-slot, round": (
        "game.yaml",
        (ON_SHEETS % ("sheet_layout: avery-8293", "1.5x1.5in", "A")).encode(),
    ),
    "slot-in-margin": (
        "game.yaml",
        (ON_SHEETS % ("sheet_layout: avery-5371, margin: 20mm", "3.5x2in", "A")).encode(),
    ),
    "guessed-encoding": ("deck.csv", "title,text\nCafé,Déjà vu à la crème\n".encode("cp1252")),
    "bad-encoding": ("deck.csv", b"title,text\nMoth,It flutters by night\nOwl,Hoo\0ts\n"),
    "unusual-headers": ("deck.csv", b"title,Times\nMoth,2\nOwl,3\n"),
    "too-large-for-paper": ("game.yaml", (SPEC % ("180x180mm", "Big")).encode()),
    "missing-glyph": ("game.yaml", (SPEC % ("poker", "\U00013000")).encode()),
}


def findings_of(file):
    try:
        printout = previewed(load(file), {})
        return [*printout.findings, *(found for page in printout.pages[1:] for found in page.draw().findings)]
    except PnpError as error:
        return error.findings


def check_hint(file, code):
    check_finding(next(finding for finding in findings_of(file) if finding.code == code))


def check_finding(found):
    shown = findings_json([found])[0]
    assert FOR_A_TERMINAL.search(found.hint)
    assert shown["hint"] and not FOR_A_TERMINAL.search(shown["hint"] + shown["message"])


@pytest.mark.parametrize("code", FILES)
def test_a_fault_in_a_file_has_advice_for_the_page(code, tmp_path):
    name, content = FILES[code]
    (tmp_path / name).write_bytes(content)
    check_hint(tmp_path / name, code.partition(",")[0])


def test_a_workbook_of_two_sheets_has_advice_for_the_page(tmp_path):
    book = Workbook()
    for sheet in (book.active, book.create_sheet()):
        sheet.append(["title"])
        sheet.append(["Moth"])
    book.save(tmp_path / "deck.xlsx")
    check_hint(tmp_path / "deck.xlsx", "sheets-left-out")


def test_a_size_taken_from_pictures_has_advice_for_the_page(tmp_path):
    Image.new("RGB", (70, 120)).save(tmp_path / "moth.png")
    check_hint(tmp_path, "size-chosen")


def test_a_folder_with_no_game_has_advice_for_the_page(tmp_path):
    check_hint(tmp_path, "game-not-found")


def test_a_value_that_a_spreadsheet_cannot_hold_has_advice_for_the_page(tmp_path):
    (tmp_path / "deck.csv").write_text(DECK, encoding="utf-8")
    with pytest.raises(PnpError) as raised:
        write_values(load(tmp_path / "deck.csv"), {("subtitle",): "By night"})
    check_finding(raised.value.findings[0])


def test_a_remedy_names_the_tuners_button_and_no_other_command():
    place, hint = make_analyst(load("tunnels-and-trenches")).remedy("wasted_draws", True)
    finding = place.warning("target-missed", "too many", hint)
    check_finding(finding)
    assert "; “Tune the mix” can" in findings_json([finding])[0]["hint"]
