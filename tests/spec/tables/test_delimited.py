import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pnp
from pnp.spec.tables.delimited import read_delimited

CLEAN = 'title,cost,text,count\nPiña,2,"Fly, hide; rest",3\nMoth,,"Two\nlines",\n'
CARDS = [
    ("Piña", 3, {"title": "Piña", "cost": "2", "text": "Fly, hide; rest"}),
    ("Moth", 1, {"title": "Moth", "cost": "", "text": "Two\nlines"}),
]


@pytest.fixture
def load(tmp_path):
    def load_deck(content, **changes):
        (path := tmp_path / "deck.csv").write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        return pnp.load(path, **changes)

    return load_deck


def cards(game):
    return [(item.name, item.count, item.fields) for item in game.items("cards").values()]


def separated(separator, **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(csv.reader(io.StringIO(CLEAN)))
    return text.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r"),
        CLEAN.encode("cp1252"),
        CLEAN.encode("utf-16-le"),
        CLEAN.replace("ñ", "n\u0303"),
        separated("\t").encode("utf-16"),
        separated(";"),
        separated("|"),
        separated(",", quoting=csv.QUOTE_ALL),
        f"```csv\n{CLEAN}```\n",
        "sep=;\n" + separated(";"),
        "My deck, second draft\n\n" + separated(";"),
        "My deck,,,\nVersion,3,,\n,,,\n" + CLEAN,
        CLEAN + ",,,\n\n  \n",
        CLEAN + "Total,,,4\n",
        CLEAN.replace("Moth", "title,cost,text,count\nMoth"),
        CLEAN.replace("title,cost,text,count", " NAME ,Cost,Description, Qty,,"),
        CLEAN.replace(
            ',2,"Fly, hide; rest",3', '\xa0, ="2" , "Fly, hide; rest" , 3.0'.replace('="2" ', '="2"')
        ),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(load, content):
    assert cards(load(content)) == CARDS


@pytest.mark.parametrize(
    ("content", "fields"),
    [
        ("title,text\nMoth,Fly; hide; rest", {"title": "Moth", "text": "Fly; hide; rest"}),
        ("title;cost\nMoth;1,5", {"title": "Moth", "cost": "1,5"}),
        ("title,,\nMoth,,\n,,", {"title": "Moth"}),
        ("title\nFly, hide", {"title": "Fly, hide"}),
        ('title,text\nMoth,5" tall', {"title": "Moth", "text": '5" tall'}),
        ("Titel;Kosten;Art\nMotte;1,5;x.png", {"title": "Motte", "Kosten": "1,5", "image": "x.png"}),
        (
            "name,title,Hit Points,paths\nAl,Sir,3,x",
            {"Name": "Al", "title": "Sir", "Hit Points": "3", "Paths": "x"},
        ),
    ],
)
def test_cells_stay_as_typed(load, content, fields):
    assert cards(load(content)) == [(fields["title"], 1, fields)]


def test_counts_and_repeated_titles(load):
    game = load("title,copies\nA,0\nB,\nB,2\n", counts={"A": 5})
    assert [(name, count) for name, count, _ in cards(game)] == [("A", 5), ("B", 1), ("B", 2)]


def test_it_says_how_it_read_each_column(load):
    [note] = load("Name,QTY,Power\nMoth,2,3\n").notes
    assert note.message.endswith(
        "`Name` as the title, `QTY` as the number of copies, `Power` as a named value"
    )


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ("Moth,2\nBat,3\n", "unusual-headers"),
        ("title,Number of cards\nMoth,2\n", "unusual-headers"),
        ("title,quantiy\nMoth,2\n", "unusual-headers"),
        (",title\n0,Moth\n", "column-left-out"),
        ("title\nPiña".encode("cp1252"), "guessed-encoding"),
        ("title\nPiña".encode("utf-16-be"), "guessed-encoding"),
    ],
)
def test_a_guess_is_never_silent(load, content, code):
    assert [note.code for note in load(content).notes if note.severity == "warning"] == [code]


@pytest.mark.parametrize(
    ("content", "line", "words"),
    [
        ("title,title\nA,B", 1, "A (`title`) and B (`title`)"),
        ("title,count,qty\nA,1,2", 1, "B (`count`) and C (`qty`)"),
        ('title,text,count\nA,"x\ny",1\nB,,two', 4, "`two`"),
        ("title,count\nA,1.5", 2, "`1.5`"),
        ("title,count\nA,1\nB,900001", 3, "900,002"),
        ("title,text\nA,b\nMoth,Fly, hide", 3, "double quotes"),
        ('title,text\nMoth,"Fly\nBat,x\n', 2, "quote"),
        ("title\nМотылёк".encode("cp1251"), None, "--encoding"),
        ("title,text\nMoth,Fly away\0", 2, "NUL"),
        ("title,cost\n", None, "nothing to print"),
        ("", None, "nothing to print"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", None, "a picture"),
        ("title\n" + "a\n" * 50_002, None, "50,000 rows"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_unusable_table_names_its_row(load, content, line, words):
    with pytest.raises(pnp.InputError) as caught:
        load(content)
    [fault] = caught.value.findings
    assert (fault.file[-8:], fault.line) == ("deck.csv", line)
    assert words in str(fault)


def test_a_component_takes_tiles_from_a_table_in_any_letter_case(write_spec):
    path = write_spec("components:\n  roads: {type: tiles, table: 'data\\roads.csv'}")
    (path.parent / "Data").mkdir()
    (path.parent / "Data" / "Roads.CSV").write_text('Name,Paths\nbridge,"NS, EW"\n', encoding="utf-8")
    assert pnp.load(path).items("roads")["bridge"].paths == ("NS", "EW")


cell = st.text('ab ,;\t|"\n', max_size=6).map(lambda text: f"x{text}x")


@given(st.lists(st.tuples(cell, cell), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_what_a_spreadsheet_writes_comes_back(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("title", "text"), *rows])
    assert [row.cells for row in read_delimited(text.getvalue().encode(), "f").rows[1:]] == rows


def test_a_total_that_is_wrong_is_printed_with_a_warning(tmp_path):
    (path := tmp_path / "deck.csv").write_text("title,count\nMoth,2\nTotal,3\n", encoding="utf-8")
    game = pnp.load(path)
    assert list(game.items("cards")) == ["Moth", "Total"]
    assert [note.line for note in game.notes if note.code == "wrong-total"] == [3]


def test_a_spreadsheets_error_is_not_printed_on_a_card(tmp_path):
    (path := tmp_path / "deck.csv").write_text("title,cost\n#1 #N/A,#DIV/0!\n", encoding="utf-8")
    with pytest.raises(pnp.InputError) as refusal:
        pnp.load(path)
    assert [finding.message for finding in refusal.value.findings] == ["cell B2 shows the error #DIV/0!"]
