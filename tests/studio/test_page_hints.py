"""Advice in the page can be followed there, so it names no command and no option."""

import re

import pytest
from openpyxl import Workbook
from PIL import Image

from pnp.diagnostics import NOWHERE, PnpError
from pnp.jobs.load import load
from pnp.studio.design.preview import previewed
from pnp.studio.findings_json import findings_json

FOR_A_TERMINAL = re.compile(r"--[a-z]|pnp [a-z]")
SPEC = """\
format: 1
title: Night
print: {backs: fold}
components: {cards: {type: cards, size: %s, back: standard, items: {Moth: {text: %s}}}}
"""
FILES = {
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
    found = next(finding for finding in findings_of(file) if finding.code == code)
    shown = findings_json([found])[0]["hint"]
    assert FOR_A_TERMINAL.search(found.hint)
    assert shown and not FOR_A_TERMINAL.search(shown)


@pytest.mark.parametrize("code", FILES)
def test_a_fault_in_a_file_has_advice_for_the_page(code, tmp_path):
    name, content = FILES[code]
    (tmp_path / name).write_bytes(content)
    check_hint(tmp_path / name, code)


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


def test_the_tuner_is_named_as_its_button():
    finding = NOWHERE.warning("target-missed", "too long", "use more straights; `pnp tune` can say how")
    assert findings_json([finding])[0]["hint"] == "use more straights; “Tune the mix” can say how"
