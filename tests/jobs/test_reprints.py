"""Two games with one name, a rulebook that changes, and one reprint after another."""

import json
import shutil
from pathlib import Path

import openpyxl
import pytest

from pnp.diagnostics import InputError
from pnp.jobs.build import build
from pnp.jobs.load import load
from tests.printed import Pdf
from tests.sheets.coloured import component, spec_of


@pytest.fixture
def proto(write_spec, tmp_path, monkeypatch):
    """proto/base.yaml and proto/expansion.yaml."""
    monkeypatch.chdir(tmp_path)
    for name, deck in (("base", component("cards", 2)), ("expansion", component("extras", 3))):
        spec = write_spec(spec_of(deck), "proto")
        spec.rename(spec.with_name(f"{name}.yaml"))
    return Path("proto/base.yaml"), Path("proto/expansion.yaml")


def pdf(game, **options):
    return build(game, formats="pdf", **options)


def codes(result):
    return [finding.code for finding in result.findings]


@pytest.mark.parametrize("only", [(), "extras"])
def test_a_second_source_gets_its_own_folder_and_keeps_it(proto, only):
    base = pdf(proto[0])
    before = [file.read_bytes() for file in base.files]
    second = pdf(proto[1], only=only)
    assert (base.folder, codes(base)) == (Path("output/proto"), [])
    assert second.folder == Path("output/proto-expansion", "partial" if only else "")
    assert codes(second) == ["same-name"] and "base.yaml" in second.findings[0].message
    assert [file.read_bytes() for file in base.files] == before
    assert pdf(proto[0]).folder == base.folder
    shutil.rmtree(base.folder)
    again = pdf(proto[1])
    assert (again.folder, codes(again)) == (Path("output/proto-expansion"), [])


def test_two_tables_of_one_name_are_refused_in_separate_builds(tmp_path):
    for name in "ab":
        (tmp_path / name).mkdir()
        (tmp_path / name / "cards.csv").write_text(f"title\n{name}\n", encoding="utf-8")
    pdf(tmp_path / "a/cards.csv", output=tmp_path)
    with pytest.raises(InputError, match="holds the set of"):
        pdf(tmp_path / "b/cards.csv", output=tmp_path)


def test_each_sheet_of_a_workbook_keeps_its_own_set(run):
    book = openpyxl.Workbook()
    for name in ("Heroes", "Spells"):
        for row in (["title"], [name]):
            (book[name] if name in book else book.create_sheet(name)).append(row)
    book.save("decks.xlsx")
    for name in ("Heroes", "Spells", "Heroes"):
        assert run("build", "decks.xlsx", "--sheet", name, "--format", "pdf").exit_code == 0
    printed = {file.parent.name: Pdf(file).words for file in Path("output").glob("*/decks.pdf")}
    assert len(printed) == 2 and "Heroes" in printed["decks"] and "Spells" in printed["decks-spells"]


def test_a_copied_project_keeps_its_folder_and_a_renamed_spec_says_what_it_replaced(proto):
    pdf(proto[0])
    for name in ("proto", "output"):
        shutil.copytree(name, Path("copy", name))
    copied = pdf("copy" / proto[0], output="copy/output")
    assert (copied.folder, codes(copied)) == (Path("copy/output/proto"), [])
    renamed = pdf(proto[0].rename("proto/core.yaml"))
    assert (renamed.folder, codes(renamed)) == (Path("output/proto"), ["same-name"])


def as_released(folder):
    """Strips a set's records to the keys that the first release wrote."""
    manifest = json.loads((folder / "manifest.json").read_bytes())
    kept = {key: manifest[key] for key in ("format", "game", "paper_mm", "pages", "pieces")}
    (folder / "manifest.json").write_text(json.dumps(kept), encoding="utf-8")
    ledger = folder / ".pnp-files"
    ledger.write_text(json.dumps(json.loads(ledger.read_bytes())["files"]), encoding="utf-8")
    return folder


@pytest.mark.parametrize(
    ("which", "values", "words"),
    [(0, {"title": "Été"}, None), (0, {"title": "Winter"}, "`Été`"), (1, {"title": "Été"}, "other pieces")],
)
@pytest.mark.parametrize("has_partial", [False, True])
def test_a_set_of_the_first_release_is_not_replaced_silently(proto, which, values, words, has_partial):
    folder = as_released(pdf(load(proto[0], values={"title": "Été"})).folder)
    game = load(proto[which], values=values)
    if has_partial:
        pdf(game, only=list(game.components))
    result = pdf(game)
    assert (result.folder, codes(result)) == (folder, ["same-name"] if words else [])
    assert not words or words in result.findings[0].message
    assert codes(pdf(game)) == []


def test_another_games_manifest_is_noticed(proto):
    base = pdf(proto[0]).folder
    assert "`base.yaml`" in pdf(proto[1], changed_since=base).findings[0].message
    assert codes(pdf(proto[1], output="other", changed_since=as_released(base))) == ["other-manifest"]


def test_reprints_chain(proto):
    last = pdf(proto[0]).folder
    steps = [
        ({"c0": 3}, 2, []),
        ({"c0": 3}, 0, []),
        ({"c0": 2, "c1": 2}, 1, [("c0", 1)]),
        ({}, 0, [("c0", 1), ("c1", 1)]),
    ]
    for counts, pieces, obsolete in steps:
        result = pdf(load(proto[0], counts=counts), changed_since=last / "manifest.json")
        assert (result.pieces, sorted(old[1:3] for old in result.obsolete)) == (pieces, obsolete)
        assert codes(result) == []
        last = result.folder


@pytest.mark.parametrize("since", [None, "output/proto"])
def test_what_only_left_out_is_still_to_print(proto, since):
    pdf(proto[0])
    game = load(proto[0], counts={"c0": 2, "c1": 4})
    later = pdf(game, changed_since=pdf(game, only="c0", changed_since=since).folder)
    assert (later.pieces, later.obsolete, codes(later)) == (3, (), [])


def test_a_part_with_no_full_set_says_so(proto):
    rest = pdf(proto[0], changed_since=pdf(proto[0], only="c0").folder)
    assert (rest.pieces, codes(rest)) == (1, ["other-manifest"])
    assert codes(pdf(proto[0], changed_since=rest.folder)) == []


@pytest.fixture
def book(write_spec, tmp_path, monkeypatch):
    """Writes a rulebook of numbered rules, with one reworded, and builds the game on small paper."""
    monkeypatch.chdir(tmp_path)
    spec = write_spec(spec_of(component("cards", 1, "type: cards, size: micro")) + "\nrulebook: rules.md")

    def built(reworded=None, rules=80, **options):
        lines = (f"Rule {n}: draw {'six' if n == reworded else 'two'} cards." for n in range(rules))
        spec.with_name("rules.md").write_text("\n\n".join(lines), encoding="utf-8")
        return pdf(spec, **{"paper": "110x130mm", "backs": "none", "instructions": False} | options)

    return built


def rules_pages(result, name="game.pdf"):
    return [page for page in Pdf(result.folder / name).pages if "Rule " in page]


def test_only_the_changed_page_of_the_rulebook_is_printed_and_only_once(book):
    full = book()
    number = next(n for n, page in enumerate(rules_pages(full), 1) if "Rule 40:" in page)
    assert 1 < number < len(rules_pages(full))
    assert book(changed_since=full.folder).pages == 0
    changed = book(40, changed_since=full.folder)
    (page,) = Pdf(changed.folder / "game.pdf").pages
    assert "Rule 40: draw six" in page and f"Rules, page {number}" in page
    assert [old[:2] for old in changed.obsolete] == [("rulebook", f"page {number}")]
    assert book(40, changed_since=changed.folder).pages == 0
    assert book(changed_since=changed.folder).pages == 1


def test_a_sheet_of_the_rulebook_is_printed_again_on_both_sides(book):
    full = book(backs="long-edge")
    changed = book(0, backs="long-edge", changed_since=full.folder)
    assert (changed.backs, changed.pieces, len(rules_pages(changed))) == ("long-edge", 0, 2)


def test_a_booklet_is_printed_again_by_the_sheet(book):
    options = {"booklet": True, "paper": "130x190mm", "rules": 140}
    full = book(**options)
    sides = rules_pages(full, "game-booklet.pdf")
    changed = rules_pages(book(0, changed_since=full.folder, **options), "game-booklet.pdf")
    assert len(sides) > 2 and [side.replace("six", "two") for side in changed] == sides[:2] != changed


def test_other_paper_is_no_change_but_a_change_on_it_prints_the_whole_rulebook(book):
    full = book()
    assert book(paper="a5", changed_since=full.folder).pages == 0
    words = " ".join(rules_pages(book(40, paper="a5", changed_since=full.folder)))
    assert words.count("Rule ") == 80


def test_pages_that_a_shorter_rulebook_lacks_are_to_take_out(book):
    full = book()
    shorter = book(rules=40, changed_since=full.folder)
    assert shorter.obsolete[-1].name == f"page {len(rules_pages(full))}"


def test_a_released_manifest_opens_and_its_silence_on_the_rulebook_is_reported(book):
    folder = as_released(book().folder)
    result = book(40, changed_since=folder)
    assert (result.pieces, result.pages, codes(result)) == (0, 0, ["rulebook-not-compared"])
    assert " ".join(rules_pages(book(40, changed_since=folder, only="rulebook"))).count("Rule ") == 80
    assert codes(book()) == []


def test_a_changed_rule_reaches_the_rulebook(run):
    assert run("build", "tunnels-and-trenches", "--format", "pdf").exit_code == 0
    folder = Path("output/tunnels-and-trenches")
    result = run("build", folder.name, "--set", "rules.hand=5", "--changed-since", folder, "--format", "pdf")
    assert "rulebook page" in result.stdout and "(rulebook)" in result.stdout
    assert "Rules, page" in Pdf(folder / "partial" / f"{folder.name}.pdf").pages[0]


@pytest.mark.parametrize("damage", [{"text_area_mm": [0, 1e9]}, {"pages_per_sheet": 0}, {"hashes": 3}])
def test_a_damaged_record_of_the_rulebook_is_refused(book, damage):
    path = book(rules=1).folder / "manifest.json"
    manifest = json.loads(path.read_bytes())
    path.write_text(json.dumps(manifest | {"rulebook": manifest["rulebook"] | damage}), encoding="utf-8")
    with pytest.raises(InputError, match="not a manifest"):
        book(rules=1, changed_since=path)
