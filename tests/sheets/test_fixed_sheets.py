"""Label sheets and dies, measured on the printed page."""

from pathlib import Path

import pytest

from pnp.diagnostics import InputError
from pnp.draw.geometry import Box
from pnp.jobs.build import build
from pnp.sheets import fixed_sheets
from tests.printed import WHITE, Printed, box_of, colours_in
from tests.sheets.coloured import colour_of, component, found, mismatch_mm, spec_of

DIE = (
    "paper: a5\nsize: 40 x 30mm\ncolumns: 2\nrows: 5\ncolumn_gap: 4mm\nrow_gap: 10mm\nleft: 12mm\ntop: 15mm\n"
)
TOKENS = component("cards", 3, "type: cards, size: 30 x 40mm")
# The paper, the first slot's left, top, width and height, and the last slot's left and top, in mm.
MAKERS_FIGURES = {
    "avery-5371": ("Letter", 10, (19.05, 12.7, 88.9, 50.8), (107.95, 215.9)),
    "avery-3111": ("Letter", 9, (7.94, 31.75, 63.5, 63.5), (144.46, 184.15)),
    "avery-8293": ("Letter", 20, (12.7, 19.05, 38.1, 38.1), (165.1, 222.25)),
    "avery-5167": ("Letter", 80, (7.14, 12.7, 44.45, 12.7), (164.31, 254)),
    "avery-l7414": ("A4", 10, (15, 18.5, 90, 52), (105, 226.5)),
    "avery-l7160": ("A4", 21, (7.21, 15.15, 63.5, 38.1), (139.29, 243.75)),
    "avery-l7651": ("A4", 65, (4.75, 10.7, 38.1, 21.2), (167.15, 265.1)),
    "die-18xx-cards": ("Letter", 20, (12.7, 12.7, 38.1, 63.5), (165.1, 203.2)),
}


@pytest.fixture
def die(write_spec, tmp_path):
    """Builds these components on a layout of the user's own."""

    def built(*components, text=DIE, **options):
        (tmp_path / "die.yaml").write_text(text, encoding="utf-8")
        spec = write_spec(spec_of(*components))
        return Printed(spec, tmp_path / "o", sheet_layout=str(tmp_path / "die.yaml"), **options)

    return built


def codes(printed):
    return [finding.code for finding in printed.result.findings]


@pytest.mark.parametrize(
    "file", sorted(Path(fixed_sheets.__file__).parent.glob("*/*.yaml")), ids=lambda f: f.stem
)
def test_each_bundled_layout_has_its_makers_figures(write_spec, tmp_path, file):
    paper, slots, first, last = MAKERS_FIGURES[file.stem]
    keys = f"type: cards, size: {first[2]} x {first[3]}mm" + ", shape: round" * (file.stem == "avery-8293")
    deck = component("cards", 1, keys, backs=False).replace("c0: {", f"c0: {{count: {slots + 1}, ")
    printed = Printed(write_spec(spec_of(deck)), tmp_path, sheet_layout=file.stem)
    entries = printed.entries(page=1)
    assert (printed.result.paper, len(entries), printed.result.pages) == (paper, slots, 2)
    assert (*box_of(entries[0]), *box_of(entries[-1])[:2]) == pytest.approx((*first, *last), abs=0.01)
    assert codes(printed) == ["slot-in-margin"] * (first[0] < 6.35)


def test_pieces_are_turned_into_their_slots_and_backs_lie_behind_an_off_centre_grid(die):
    printed = die(TOKENS)
    slots = [Box(12, 15, 40, 30), Box(56, 15, 40, 30), Box(12, 55, 40, 30)]
    for face in ("front", "back"):
        for entry, slot in zip(printed.entries(face=face), slots, strict=True):
            wanted = slot if face == "front" else slot._replace(x_mm=148 - slot.right_mm)
            assert mismatch_mm(found(printed, entry), wanted) < 0.2


def test_an_unused_slot_stays_clean_and_bleed_stops_halfway(die):
    printed = die(TOKENS, bleed="3mm", backs="none")
    page = printed.pixels(1)
    assert colours_in(page, Box(54.2, 50, 50, 160)) == colours_in(page, Box(0, 88.2, 120, 121)) == {WHITE}
    assert colours_in(page, Box(9.2, 20, 2, 5)) == colours_in(page, Box(52, 20, 1.8, 5))
    assert colours_in(page, Box(52, 20, 1.8, 5)) == {colour_of("c0", "front")}
    assert colours_in(page, Box(54.2, 20, 1.5, 5)) == {colour_of("c1", "front")}
    assert "Page 1 of 1" in printed.pages[0]


def test_guides_come_only_on_request(die):
    above = Box(0, 0, 120, 14.5)
    assert colours_in(die(TOKENS).pixels(1), above) == {WHITE}
    assert colours_in(die(TOKENS, guides="marks").pixels(1), above) != {WHITE}


def test_other_pieces_get_ordinary_pages_first_and_are_named(die):
    printed = die(
        component("near", 1, "type: cards, size: 39.2 x 30mm"), component("tiles", 1, "type: tiles")
    )
    assert [(e["component"], e["page"]) for e in printed.entries(face="front")] == [("tiles", 1), ("near", 3)]
    assert printed.entries(page=3)[0]["x_mm"] == pytest.approx(12.4)
    assert codes(printed)[0] == "not-in-a-slot" and "`tiles`" in printed.result.findings[0].message


def test_a_spec_names_a_layout_beside_it_and_an_option_sets_it_aside(write_spec, tmp_path):
    spec = write_spec(spec_of(TOKENS).replace("print: {", "print: {sheet_layout: die.yaml, paper: a3, "))
    spec.with_name("die.yaml").write_text(DIE, encoding="utf-8")
    assert build(spec, output=tmp_path, formats="pdf").paper == "A5"
    assert build(spec, output=tmp_path, formats="pdf", sheet_layout="none").paper == "A3"


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        (DIE.replace("rows: 5", "rows: 6"), {}, r"die.yaml:4: .*the rows run 35 mm off A5"),
        (DIE.replace("rows: 5", "rows: 101"), {}, r"(?s)die.yaml:4: .*at most 100"),
        (DIE.replace("columns", "colums"), {}, "did you mean `columns`"),
        (DIE.replace("top: 15mm", "top: 15"), {}, "has no unit"),
        (DIE.replace("40 x 30mm", "41.5 x 30mm"), {}, "components.cards.size=41.5 x 30mm"),
        ("", {}, r"(?s)die.yaml.*`paper`"),
        ("- a list", {}, "does not hold a sheet layout"),
        (DIE + "#" * 100_000, {}, "too-large"),
        (DIE, {"paper": "a4"}, "for A5 paper, not A4"),
        (DIE, {"backs": "fold"}, "their own way"),
        (DIE, {"registration": "silhouette"}, "their own way"),
    ],
    ids=range(11),
)
def test_a_layout_that_cannot_be_used_says_why(die, text, options, words):
    with pytest.raises(InputError, match=words):
        die(TOKENS, text=text, **options)


@pytest.mark.parametrize(
    ("name", "words"), [("avery-5731", "did you mean `avery-5371`"), ("no.yaml", "no.yaml")]
)
def test_a_layout_that_is_not_there_is_named(write_spec, tmp_path, name, words):
    with pytest.raises(InputError, match=words):
        build(write_spec(spec_of(TOKENS)), output=tmp_path, sheet_layout=name)


@pytest.mark.parametrize(("shape", "warnings"), [("square", 1), ("round", 0)])
def test_square_pieces_on_round_labels_get_a_warning(write_spec, tmp_path, shape, warnings):
    spec = write_spec(f"components: {{t: {{type: tokens, size: 1.5in, shape: {shape}}}}}")
    findings = build(spec, output=tmp_path, formats="pdf", sheet_layout="avery-8293").findings
    assert sum("shape=round" in finding.hint for finding in findings) == warnings
