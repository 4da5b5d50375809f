import json
import zipfile
from datetime import date

import openpyxl
import pytest
import xlwt

import pnp
from pnp.spec.tables.number_formats import UnknownFormat, formatted

# A value, its cell format, and what the sheet shows.
CELLS = [
    (1, "General", "1"),
    (None, "General", ""),
    (2.5, "General", "2.5"),
    (0.45, "0%", "45%"),
    (7, "000", "007"),
    (date(2024, 2, 1), "d mmm yyyy", "1 Feb 2024"),
    (True, "General", "TRUE"),
    ("two\nlines", "General", "two\nlines"),
]


def write_xlsx(path, rows, merge=None, **other_sheets):
    book = openpyxl.Workbook()
    for line, row in enumerate(rows, 1):
        for column, cell in enumerate(row, 1):
            value, code, *_ = cell if isinstance(cell, tuple) else (cell, "General")
            book.active.cell(line, column, value).number_format = code
    if merge:
        book.active.merge_cells(merge)
    for title, other_rows in other_sheets.items():
        sheet = book.create_sheet(title, 0)
        for row in other_rows:
            sheet.append(row)
    book.save(path)
    return path


def write_xls(path, rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Cards")
    for line, row in enumerate(rows):
        for column, cell in enumerate(row):
            value, code, *_ = cell if isinstance(cell, tuple) else (cell, "General")
            sheet.write(line, column, value, xlwt.easyxf(num_format_str=code))
    book.save(path)
    return path


def write_ods(path, rows):
    def xml(cell):
        text = cell[2] if isinstance(cell, tuple) else cell
        paragraphs = "".join(f"<text:p>{line}</text:p>" for line in text.splitlines())
        return text if text.startswith("<table") else f"<table:table-cell>{paragraphs}</table:table-cell>"

    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text")
    )
    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    body = "".join(f"<table:table-row>{''.join(map(xml, row))}{padding}</table:table-row>" for row in rows)
    body += f'<table:table-row table:number-rows-repeated="1048000">{padding}</table:table-row>'
    with zipfile.ZipFile(path, "w") as archive:
        table = f'<table:table table:name="Cards">{body}</table:table>'
        archive.writestr(
            "content.xml", f"<office:document-content {spaces}>{table}</office:document-content>"
        )
    return path


def column(game, field):
    return [item.fields[field] for item in game.items("cards").values()]


def with_sheet_xml(path, old, new):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    assert old in members["xl/worksheets/sheet1.xml"]
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content.replace(old, new))
    return path


@pytest.mark.parametrize("write", [write_xlsx, write_xls, write_ods])
def test_values_print_as_the_sheet_shows_them_whatever_the_suffix(tmp_path, write):
    rows = [["My deck"], [], ["Name", "Cost"], *([f"card {n}", cell] for n, cell in enumerate(CELLS))]
    game = pnp.load(write(tmp_path / "deck.xlsx", rows))
    assert column(game, "cost") == [shown for *_, shown in CELLS]
    assert game.item_place("cards", "card 0").line == 4


def test_a_formula_prints_its_stored_result(tmp_path):
    path = write_xlsx(tmp_path / "deck.xlsx", [["title", "cost"], ["Moth", "=2*3"]])
    with pytest.raises(pnp.InputError, match=r"cell B2 .* no stored result"):
        pnp.load(path)
    assert column(pnp.load(with_sheet_xml(path, b"</f><v />", b"</f><v>6</v>")), "cost") == ["6"]


def test_a_formula_may_give_empty_text(tmp_path):
    path = write_xlsx(tmp_path / "deck.xlsx", [["title", "cost"], ["Moth", '=""']])
    assert column(pnp.load(with_sheet_xml(path, b'r="B2"', b'r="B2" t="str"')), "cost") == [""]


@pytest.mark.parametrize(
    ("write", "cell"),
    [(write_xlsx, "#DIV/0!"), (write_ods, '<table:table-cell table:formula="of:=2*3"/>')],
)
def test_a_cell_with_no_value_is_named(tmp_path, write, cell):
    with pytest.raises(pnp.InputError, match="cell B2"):
        pnp.load(write(tmp_path / "deck.xlsx", [["title", "cost"], ["Moth", cell]]))


def test_a_cell_merged_down_belongs_to_each_row(tmp_path):
    rows = [["title", "type"], ["Moth", "Insect"], ["Bee"], ["Bat"]]
    assert column(pnp.load(write_xlsx(tmp_path / "d.xlsx", rows, "B2:B3")), "type") == [
        "Insect",
        "Insect",
        "",
    ]


def test_the_sheet_of_cards_is_found_and_another_can_be_chosen(tmp_path):
    path = write_xlsx(
        tmp_path / "deck.xlsx", [["title", "cost"], ["Moth", 1]], Notes=[["Ideas"], ["More bats"]]
    )
    game = pnp.load(path)
    assert column(game, "title") == ["Moth"]
    assert "not `Notes`" in game.notes[0].message
    for source in (path, game):
        assert column(pnp.load(source, values={"components.cards.sheet": "notes"}), "title") == ["More bats"]
    with pytest.raises(pnp.InputError, match="did you mean `Notes`"):
        pnp.load(path, values={"components.cards.sheet": "Nots"})


@pytest.mark.parametrize("write", [write_xlsx, write_xls, write_ods])
def test_a_damaged_workbook_is_explained(tmp_path, write):
    path = write(tmp_path / "deck.xlsx", [["title"], ["Moth"]])
    path.write_bytes(path.read_bytes()[:300])
    with pytest.raises(pnp.InputError, match="damaged"):
        pnp.load(path)


def test_a_workbook_that_unpacks_past_the_limit_is_refused(tmp_path):
    with zipfile.ZipFile(
        path := tmp_path / "deck.ods", "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        archive.writestr("content.xml", bytes(101_000_000))
    with pytest.raises(pnp.InputError, match="unpacks to more than"):
        pnp.load(path)


@pytest.mark.parametrize(
    ("number", "code", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (10 / 3, "General", "3.333333333"),
        (-2 / 3, "General", "-0.666666667"),
        (123456.789012, 'General" g"', "123456.789 g"),
        (100, "General", "100"),
        (45323, "[$-409]d mmmm yyyy", "1 February 2024"),
        (45323, "[$-407]dd.mm.yyyy", "01.02.2024"),
        (3.0, "@", "3"),
        (1e15, "General", "1000000000000000"),
        (2.5, "0", "3"),
        (1.005, "0.00", "1.01"),
        (0.5, "#.0#", ".5"),
        (1234567.8, "#,##0", "1,234,568"),
        (0.125, "0.0%", "12.5%"),
        (3, '"$"#,##0.00_);\\("$"#,##0.00\\)', "$3.00"),
        (-3, '"$"#,##0.00_);[Red]\\("$"#,##0.00\\)', "($3.00)"),
        (-3, "0.00\\ [$€-407]", "-3.00 €"),
        (2, "+0;-0;0", "+2"),
        (0, '0;-0;"–"', "–"),
        (4, 'General" gold"', "4 gold"),
        (12345, "00-000", "12-345"),
        (1500, '0.0,"k"', "1.5k"),
        (12345, "0.00E+00", "1.23E+04"),
        (45323, "##0.0E+0", "45.3E+3"),
        (1.5, "# ?/?", "1 1/2"),
        (45323, "mm-dd-yy", "2024-02-01"),
        (45323.5625, "dd/mm/yy h:mm AM/PM", "01/02/24 1:30 PM"),
        (90 / 86400, "mm:ss", "01:30"),
        (1.5, "[h]:mm", "36:00"),
    ],
)
def test_number_formats(number, code, shown):
    assert formatted(number, code) == shown


@pytest.mark.parametrize("code", ['[>3]"many";0', "h:mm A/P"])
def test_a_rare_format_is_not_guessed_at(code):
    with pytest.raises(UnknownFormat):
        formatted(5, code)


def test_an_emoji_escaped_in_two_halves_is_one_character(tmp_path):
    path = write_xlsx(tmp_path / "deck.xlsx", [["title", "cost"], ["Moth", "_xD83D__xDD25_ _xD800_"]])
    assert column(pnp.load(path), "cost") == ["🔥 \ufffd"]


@pytest.mark.parametrize("write", [write_xlsx, write_xls])
@pytest.mark.parametrize(
    "code",
    [
        "[$-407]d. mmmm yyyy",
        "[$-de-DE]dddd",
        "ggge",
        '[$-411]e"年"m"月"',
        "[$-107041E]d/m/yyyy",
        "[DBNum1]m/d",
    ],
)
def test_a_date_in_another_language_or_calendar_prints_in_figures_and_is_named(tmp_path, write, code):
    game = pnp.load(write(tmp_path / "deck.xlsx", [["title", "text"], ["Moth", (45323, code)]]))
    assert column(game, "text") == ["2024-02-01"]
    assert "cell B2 of sheet" in game.notes[0].message


def test_cells_far_off_on_another_sheet_do_not_count(tmp_path):
    far = [[], [], *[{"AKE": "x"}] * 4]
    path = write_xlsx(tmp_path / "deck.xlsx", [["title", "cost"], ["Moth", 1]], Notes=far)
    assert column(pnp.load(path, values={"components.cards.sheet": "Sheet"}), "title") == ["Moth"]


@pytest.mark.parametrize("write", [write_xlsx, write_xls, write_ods])
def test_far_off_columns_are_read_and_named(tmp_path, write):
    gap = [""] * 240
    game = pnp.load(write(tmp_path / "deck.xlsx", [["title", *gap, "cost"], ["Moth", *gap, "2", "", "x"]]))
    assert column(game, "cost") == ["2"]
    assert "column IJ has no header" in game.notes[0].message


def test_a_refusal_for_size_names_the_sheet(tmp_path):
    wide = [list(map(str, range(201)))]
    with pytest.raises(pnp.InputError, match="the sheet `Notes` has more than"):
        pnp.load(write_xlsx(tmp_path / "deck.xlsx", [["title"], ["Moth"]], Notes=wide))
    with pytest.raises(pnp.InputError, match="the sheet `Cards` has more than"):
        pnp.load(write_ods(tmp_path / "deck.ods", wide))


def test_every_sheet_prints_as_a_deck(run, tmp_path):
    others = {"Night Owls": [["name", "qty"], ["Moth", 3]], "Blank": []}
    path = write_xlsx(tmp_path / "deck.xlsx", [["title", "count"], ["Moth", 2]], **others)
    result = run("build", path, "--sheet", "all", "--format", "pdf", "--json")
    assert (result.exit_code, "warning" in result.stderr) == (0, False)
    faces = json.loads((tmp_path / "output/deck/manifest.json").read_text(encoding="utf-8"))["pieces"]
    assert sorted(face["component"] for face in faces) == ["night-owls"] * 3 + ["sheet"] * 2
    shared = {"components.cards.sheet": "all", "components.cards.headers.qty": "Power"}
    assert pnp.load(path, values=shared).items("night-owls")["Moth"].fields["Power"] == "3"
    sizes = {"components.cards.size": "40mm", "components.sheet.size": "50mm"}
    game = pnp.load(path, values={"components.cards.sheet": "all", **sizes})
    assert [(deck.title, deck.size[0]) for deck in game.components.values()] == [
        ("Night Owls", 40),
        ("Sheet", 50),
    ]
