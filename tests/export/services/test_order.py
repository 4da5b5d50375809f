import csv
import subprocess
import sys
from pathlib import PureWindowsPath

import pytest
from PIL import Image

from pnp.diagnostics import InputError
from pnp.jobs.build import build
from tests.printed import BLACK
from tests.sheets.coloured import colour_of, component, spec_of


class Order:
    def __init__(self, game, output, service, **options):
        self.result = build(game, output=output, formats=service, **options)
        self.folder = self.result.folder / service
        with (self.folder / "quantities.csv").open(encoding="utf-8-sig", newline="") as file:
            self.rows = list(csv.DictReader(file))

    def image(self, row=0, face="front"):
        with Image.open(self.folder / self.rows[row][face]) as image:
            return image.copy()

    def findings(self, code):
        return [finding for finding in self.result.findings if finding.code == code]


@pytest.fixture
def order(write_spec, tmp_path):
    return lambda service, *components, **options: Order(
        write_spec(spec_of(*components)), tmp_path / "output", service, **options
    )


def black_box(image):
    return image.convert("L").point(lambda level: 255 * (level < 20)).getbbox()


@pytest.mark.parametrize(
    ("service", "sizes_px"),
    [
        (
            "tgc",
            {"poker": (825, 1125), "trading": (825, 1125), "bridge": (750, 1125), "tarot": (900, 1500)}
            | {"half-poker": (600, 825), "micro": (450, 600), "square": (900, 900), "jumbo": (1125, 1725)}
            | {"small-square": (825, 825), "american": (750, 1125)},
        ),
        (
            "mpc",
            {"poker": (822, 1122), "trading": (816, 1110), "bridge": (747, 1122), "tarot": (897, 1497)}
            | {"mini-american": (555, 816), "mini-european": (591, 864), "large-square": (1122, 1122)}
            | {"half-poker": (597, 822), "small-square": (822, 822), "american": (732, 1101)},
        ),
    ],
)
def test_each_size_has_the_services_exact_pixels(order, service, sizes_px):
    made = order(service, *(component(size, 1, f"type: cards, size: {size}", False) for size in sizes_px))
    assert {row["component"]: made.image(index).size for index, row in enumerate(made.rows)} == sizes_px
    assert len(made.findings("stretched-to-fit")) == (service == "mpc")  # Its mini European card is shorter.


def test_a_piece_is_matched_by_its_type_as_well_as_its_size(order):
    products = {
        "type: cards, size: small-square": "SmallSquareDeck",
        "type: tiles, size: 2.5in": "MediumSquareTile",
        "type: cards, size: trading": "EuroPokerDeck",
        "type: cards, size: american": "USGameDeck",
        "type: cards, size: 3.25in, shape: hex": "HexDeck",
        "type: tiles, size: 3.25in, shape: hex": "LargeHexTile",
        "type: tiles, size: 55mm, shape: hex": "MediumHexTile",
        "type: tiles, size: 44mm, shape: hex": "SmallHexTile",
        "type: tiles, size: 27.5mm, shape: hex": "MiniHexTile",
        "type: cards, size: 2in": "SmallSquareTile",
    }
    flat = (component(f"{chr(97 + n)}s", 1, keys, False) for n, keys in enumerate(products))
    made = order("tgc", *flat, "  map: {type: picture-board, size: 4 x 4in}\n")
    assert [row["product_id"] for row in made.rows] == [*products.values(), "SmallSquareBoard"]
    (warning,) = made.findings("other-product")
    assert "`js` is a deck of cards" in warning.message and "small square tile" in warning.message
    assert made.findings("stretched-to-fit") == []


def test_a_cut_with_more_than_the_usual_bleed_is_centred_and_not_stretched(order):
    made = order("tgc", component("cards", 1, "type: cards, size: trading"))
    width_px, height_px = 63 / 25.4 * 300, 88 / 25.4 * 300
    left, top = (825 - width_px) / 2, (1125 - height_px) / 2
    wanted = [left + 0.2 * width_px, top + 0.2 * height_px, left + 0.4 * width_px, top + 0.4 * height_px]
    assert black_box(made.image()) == pytest.approx(wanted, abs=0.7)
    assert made.image().getpixel((0, 0)) == made.image().getpixel((-1, -1)) == colour_of("c0", "front")


@pytest.mark.parametrize(("service", "bleed_px"), [("tgc", 37.5), ("mpc", 36)])
def test_the_art_lies_inside_its_bleed_which_reaches_every_corner(order, service, bleed_px):
    made = order(service, component("cards", 1, "type: cards, shape: rounded"))
    for face in ("front", "back"):
        image = made.image(face=face)
        assert (image.mode, round(image.info["dpi"][0])) == ("RGB", 300)
        corners = {image.getpixel((x, y)) for x in (0, -1) for y in (0, -1)}
        assert corners == {colour_of("c0", face)}
        assert black_box(image) == pytest.approx([bleed_px + px for px in (150, 210, 300, 420)], abs=1)


def test_a_landscape_card_is_turned_and_its_back_the_other_way(order):
    made = order("tgc", component("cards", 1, "type: cards, size: poker landscape"))
    assert made.image().size == (825, 1125)
    assert made.image().getpixel((825 - 262, 352)) == BLACK
    assert made.image(face="back").getpixel((262, 1125 - 352)) == BLACK


def test_tiles_chits_and_hexagons_find_their_products(order):
    made = order(
        "tgc",
        component("tiles", 1, "type: tiles, size: 1.25in"),
        component("chits", 1, "type: tokens, size: 0.75in, shape: round, fold: yes"),
        component("hexes", 1, "type: cards, size: 3.25in, shape: hex, top: pointy"),
    )
    assert [(row["product"], made.image(index, "back").size) for index, row in enumerate(made.rows)] == [
        ("mini square tile", (450, 450)),
        ("medium circle chit", (300, 300)),
        ("hex card", (1200, 1050)),
    ]


def test_copies_are_counted_and_a_common_back_is_written_once(order):
    micro = "type: cards, size: micro"
    same = component("same", 2, micro).replace("s0: {", "s0: {count: 3, ")
    same = same.replace(
        "#" + bytes(colour_of("s1", "back")).hex(), "#" + bytes(colour_of("s0", "back")).hex()
    )
    made = order("tgc", same, component("own", 2, micro))
    assert [(row["quantity"], row["front"], row["back"]) for row in made.rows] == [
        ("3", "same/s0[face,3].png", "same/shared[back].png"),
        ("1", "same/s1[face,1].png", "same/shared[back].png"),
        ("1", "own/o0[face,1].png", "own/o0[back,1].png"),
        ("1", "own/o1[face,1].png", "own/o1[back,1].png"),
    ]
    assert len(list(made.folder.rglob("*.png"))) == 7
    assert made.image(3, "back").getpixel((0, 0)) == colour_of("o1", "back")


def test_a_piece_with_no_size_is_named_and_the_rest_are_written(order):
    tiles, dice = component("tiles", 2, "type: tiles"), "  dice: {type: dice, items: {d6: {}}}\n"
    made = order("tgc", tiles, dice, component("cards", 1, "type: cards, size: micro"))
    assert made.result.ok and [row["component"] for row in made.rows] == ["cards"]
    tiles, dice = made.findings("no-service-size")
    assert (tiles.severity, tiles.line) == ("warning", 2)
    assert "`tiles` (30 x 30 mm)" in tiles.message and "31.75 x 31.75 mm" in tiles.hint
    assert "`dice` (made by folding)" in dice.message


@pytest.mark.parametrize(
    ("service", "keys", "hint"),
    [
        ("mpc", "size: 12mm", "their micro card, 31.75 x 44.45 mm"),
        ("mpc", "size: 30mm, shape: round", "`shape: square`"),
        ("tgc", "size: 75mm, shape: hex", "make it 82.55 mm across the flats"),
    ],
)
def test_the_hint_itself_says_what_would_fit(order, service, keys, hint):
    cards = component("cards", 1, "type: cards, size: micro")
    (finding,) = order(service, component("odd", 1, f"type: cards, {keys}"), cards).findings(
        "no-service-size"
    )
    assert hint in finding.hint


def test_with_no_size_for_anything_the_last_set_is_kept(write_spec, tmp_path):
    spec = write_spec(spec_of(component("tiles", 1, "type: tiles")))
    files = build(spec, output=tmp_path, formats="pdf").files
    with pytest.raises(InputError) as raised:
        build(spec, output=tmp_path, formats="mpc")
    assert [finding.code for finding in raised.value.findings] == ["no-service-size", "nothing-to-export"]
    assert all(file.exists() for file in files)


@pytest.mark.parametrize("service", ["tgc", "mpc"])
def test_any_titles_give_legal_distinct_files_and_the_same_each_time(write_spec, tmp_path, service):
    titles = ['Act 1: "Run"?', "Hit/Miss", "CON", "火の鳥", "Moth", "moth", "../../up", "=1+1", "é" * 300]
    spec = write_spec(
        """
        components: {CON: {type: cards, size: micro, table: deck.csv, template: plain}}
        templates: {plain: {background: red}}
        """
    )
    with (spec.parent / "deck.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([title] for title in ["title", *titles])
    made, again = (Order(spec, tmp_path / name, service) for name in ("first", "second"))
    files = list((tmp_path / "first").rglob("*.png"))
    assert len({file.name.casefold() for file in files}) == len(titles)
    assert {file.parent for file in files} == {made.folder / "CON_"}
    assert all(set(file.name).isdisjoint('<>:"/\\|?*') and len(file.name.encode()) < 100 for file in files)
    assert {made.folder / PureWindowsPath(row["front"]) for row in made.rows} == set(files)
    assert [row["name"] for row in made.rows] == [title.replace("=", "'=") for title in titles]
    assert made.rows == again.rows


def test_a_script_with_no_main_guard_runs_once(write_spec, tmp_path):
    write_spec(spec_of(component("cards", 6, "type: cards, size: micro", backs=False)))
    script = tmp_path / "script.py"
    script.write_text(
        "import multiprocessing, pnp\nmultiprocessing.set_start_method('spawn')\n"
        "print(len(pnp.build('game', formats='tgc').files))\n",
        encoding="utf-8",
    )
    done = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["8"]
