"""Files that are not UTF-8: a guess is shown, and a stated encoding is obeyed."""

import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pnp
from pnp.spec.editing.saving import write_values
from pnp.spec.reading.text_files import decode


def printed(path):
    return " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))


def test_a_wrong_guess_shows_its_sample_and_the_option_mends_it(run, tmp_path):
    (tmp_path / "deck.csv").write_bytes("title\nMoth\nŁowca".encode("cp1250"))
    guessed = run("build", "deck.csv").stderr
    assert "deck.csv:3:" in guessed and "`£owca`" in guessed and "--encoding" in guessed
    assert "guessed-encoding" not in run("build", "deck.csv", "--encoding", "Windows-1250").stderr
    assert "Łowca" in printed(tmp_path / "output/deck/deck.pdf")


@pytest.mark.parametrize(
    ("encoding", "titles"),
    [
        (
            "cp1252",
            "Piña|Ål|£5|±1|1º|¿¡Qué!?|Cœur,“Run”|Würfel|¡Olé!|Don’t|2–3|« Fuyez »|Škoda Café|ÉPÉE",
        ),
        ("mac-roman", "Ação|Don’t|Wait…|Smørrebrød"),
    ],
)
def test_a_short_western_table_is_read_right_unasked(encoding, titles):
    for title in titles.split("|"):
        for text in (f"title\n{title}", f"title,cost\r\n{title},2\r\n"):
            read = decode(text.encode(encoding), "deck.csv")
            assert (read.text, [note.code for note in read.notes]) == (text, ["guessed-encoding"])


@pytest.mark.parametrize(
    ("title", "encoding"),
    [("Piña", "Mac Roman"), ("Мотылёк", "cp1251"), ("火の鳥", "shift-jis"), ("Łowca", "utf-16-be")],
)
def test_each_table_may_state_its_own(write_spec, title, encoding):
    spec = write_spec(
        f"credit: Żółć\ncomponents: {{cards: {{type: cards, table: a.csv, encoding: {encoding}}}}}"
    )
    spec.with_name("a.csv").write_bytes(f"title\n{title}".encode(encoding))
    game = pnp.load(spec, encoding="cp1252")
    assert (list(game.items("cards")), game.credit) == ([title], "Żółć")
    assert [note.code for note in game.notes] == ["columns-read"]


def test_the_option_reaches_the_spec_and_its_rulebook(run, write_spec, tmp_path):
    spec = write_spec("rulebook: rules.md\ncomponents: {cards: {type: cards, items: {Łowca: {}}}}")
    spec.write_bytes(spec.read_text(encoding="utf-8").encode("cp1250"))
    spec.with_name("rules.md").write_bytes("# Zasady\n\nŻółć łąki".encode("cp1250"))
    assert run("build", spec, "--encoding", "cp1250").exit_code == 0
    words = " ".join(map(printed, tmp_path.glob("output/game/*.pdf")))
    assert "Łowca" in words and "Żółć łąki" in words


def test_a_new_project_remembers_it(run, tmp_path):
    (tmp_path / "deck.csv").write_bytes("title\nŁowca".encode("cp1250"))
    run("new", "mine", "--from", "deck.csv", "--encoding", "cp1250")
    assert list(pnp.load(tmp_path / "mine").items("cards")) == ["Łowca"]


@pytest.mark.parametrize(("encoding", "stated"), [("cp1250", "cp1250"), ("utf-16-be", None), ("utf-8", None)])
def test_saving_keeps_every_other_byte(tmp_path, encoding, stated):
    text = "\ufeff" * (stated is None) + "title,count\nŁowca,2\n"
    (path := tmp_path / "deck.csv").write_bytes(text.encode(encoding))
    write_values(pnp.load(path, encoding=stated), {("components", "cards", "items", "Łowca", "count"): 3})
    assert path.read_bytes() == text.replace("2", "3").encode(encoding)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("klingon", "no encoding `klingon`"),
        ("hex", "no encoding"),
        ("", "no encoding"),
        ("ascii", "deck.csv:2:"),
    ],
)
def test_an_encoding_that_cannot_be_right_is_refused(tmp_path, name, words):
    (path := tmp_path / "deck.csv").write_bytes("title\nŁowca".encode("cp1250"))
    with pytest.raises(pnp.InputError, match=words):
        pnp.load(path, encoding=name)


@given(st.text("a, é£½×★→“§火", min_size=1, max_size=12))
def test_unicode_is_never_taken_for_anything_else(text):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32"):
        read = decode(f"title\n{text}".encode(encoding), "deck.csv")
        assert (read.text, read.notes) == (f"title\n{text}", ())


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("cards.pdf", b"%PDF-1.7\n\xe2\xe3", "is a PDF"),
        ("tile.gif", b"GIF89a\x01\0\x01\0", "is a picture"),
        ("rules.docx", b"PK\x03\x04\x14\0", "office document"),
        ("rules.md", b"# Rules\n\nSetup: deal: five\n", "not a game's spec"),
    ],
)
def test_the_wrong_kind_of_file_is_named_for_what_it_is(tmp_path, name, content, words):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(pnp.InputError, match=words) as refusal:
        pnp.load(tmp_path / name)
    assert "UTF-8" not in str(refusal.value)
