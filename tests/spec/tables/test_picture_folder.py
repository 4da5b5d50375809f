"""Folders of pictures, as people name their files."""

import json
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

import pnp

EXAMPLE = Path(__file__).parents[3] / "examples" / "moon-pairs"


@pytest.fixture
def folder(tmp_path):
    def fill(*names, size=(75, 105), within="art"):
        for name in names:
            (file := tmp_path / within / name).parent.mkdir(parents=True, exist_ok=True)
            Image.new("RGB", size, "blue" if "back" in name else "red").save(file, "PNG")
        return tmp_path / within

    return fill


def cards(game, component="cards"):
    return [(key, item.count, item.fields.get("back")) for key, item in game.items(component).items()]


def warnings(game):
    return [(note.code, note.message) for note in game.notes if note.severity == "warning"]


def test_pictures_come_in_natural_order(folder):
    game = pnp.load(
        folder("c10.png", "C2.JPG", "c1.webp", "c1b.png", "._c1.png", "Thumbs.db", "tile 2x2.png")
    )
    assert (list(game.items("cards")), warnings(game)) == (["c1", "c1b", "C2", "c10", "tile 2x2"], [])


@pytest.mark.parametrize("name", ["moth x3", "moth_X3", "moth (x3)", "3x moth", "moth[3]", "moth[face,3]"])
def test_a_name_may_hold_a_count(folder, name):
    assert cards(pnp.load(folder(f"{name}.png"))) == [("moth", 3, None)]


@pytest.mark.parametrize("back", ["back", "Back", "_back", "card-back", "CardBack", "00_back", "backs/blue"])
def test_one_back_serves_every_card(folder, back):
    game = pnp.load(folder("bat.png", "moth.png", f"{back}.png"))
    assert cards(game) == [("bat", 1, f"{back}.png"), ("moth", 1, f"{back}.png")]


@pytest.mark.parametrize(
    ("front", "back"),
    [
        ("moth x2", "moth-back"),
        ("moth_front x2", "Moth_Back"),
        ("moth x2 front", "moth (back)"),
        ("moth[face,2]", "moth[back]"),
        ("front07 x2", "back7"),
        ("card_front_1 x2", "card_back_1"),
        ("moth x2", "back-moth"),
        ("fronts/moth x2", "backs/moth"),
    ],
)
def test_a_back_goes_with_its_front(folder, front, back):
    game = pnp.load(folder(f"{front}.png", f"{back}.png", "zebra.png", "back.png"))
    assert {(count, back) for _, count, back in cards(game)} == {(2, f"{back}.png"), (1, "back.png")}


def test_nothing_is_left_out_or_taken_for_a_back_silently(folder):
    game = pnp.load(folder("Happy Face.png", "Fall Back.png", "backpack.png", "bat.gif", "old/owl.png"))
    assert list(game.items("cards")) == ["backpack", "Fall Back", "Happy Face"]
    assert [message[:18] for _, message in warnings(game)] == [
        "left out `bat.gif`",
        "left out `old`",
        "this is named like",
    ]


def test_two_backs_for_one_card_are_refused(folder):
    with pytest.raises(pnp.InputError, match="both the back"):
        pnp.load(folder("moth.png", "back.png", "card back.png"))


@pytest.mark.parametrize(
    ("size", "card_mm"),
    [
        ((825, 1125), (63.5, 88.9)),
        ((105, 75), (88.9, 63.5)),
        ((50, 50), (63.5, 63.5)),
        ((70, 120), (69.85, 120.65)),
    ],
)
def test_the_card_has_the_pictures_shape_unless_told(folder, size, card_mm):
    picture = folder("tile.png", size=size) / "tile.png"
    assert pnp.load(picture).components["cards"].size == pytest.approx(card_mm)
    assert pnp.load(picture, values={"components.cards.size": "40mm"}).components["cards"].size == (40, 40)


def test_each_picture_fills_a_card_and_its_back(run, folder, tmp_path, monkeypatch):
    monkeypatch.chdir(folder("moth x2.png", "back.png"))
    assert run("build", ".", "--format", "pdf", "--backs", "long-edge").exit_code == 0
    pages = [
        page.render(scale=1).to_pil().convert("RGB") for page in pypdfium2.PdfDocument("output/art/art.pdf")
    ]
    for page, colour in zip(pages, [(255, 0, 0), (0, 0, 255)], strict=True):
        painted = sum(count for count, found in page.getcolors(1 << 16) if found == colour)
        assert painted == pytest.approx(2 * 180 * 252, rel=0.04)


def test_a_component_takes_its_items_from_a_folder(write_spec, folder):
    spec = write_spec("components: {coins: {type: tokens, folder: Art/}}")
    folder("gold x4.png", "gold-back.png", within="game/art")
    assert cards(pnp.load(spec), "coins") == [("gold", 4, "art/gold-back.png")]
    assert cards(pnp.load(spec, counts={"gold": 9}), "coins")[0][1] == 9
    with pytest.raises(pnp.InputError, match="no pictures"):
        pnp.load(spec, values={"components.coins.folder": "."})


def test_a_folder_starts_a_project(run, folder, tmp_path):
    assert run("new", "mine", "--from", folder("moth x2.png", "back.png")).exit_code == 0
    assert cards(pnp.load(tmp_path / "mine")) == [("moth", 2, "pictures/back.png")]


def test_the_example_builds(run, tmp_path):
    result = run("build", EXAMPLE, "--format", "pdf", "--backs", "long-edge")
    assert (result.exit_code, "warning" in result.stderr) == (0, False), result.stderr
    faces = json.loads((tmp_path / "output/moon-pairs/manifest.json").read_text(encoding="utf-8"))["pieces"]
    assert sorted(face["face"] for face in faces) == ["back"] * 18 + ["front"] * 18


def test_any_file_name_is_only_a_name(run, folder):
    result = run("build", folder("{name} 1.png", " moth.png", "{T}.png", "{T} back.png"), "--format", "pdf")
    assert (result.exit_code, "3 pieces" in result.stdout) == (0, True), result.stderr
