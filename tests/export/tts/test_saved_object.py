import json
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest
from PIL import Image

from pnp.jobs.build import build
from pnp.jobs.load import load
from tests.printed import Pdf
from tests.sheets.coloured import colour_of, component, spec_of

LANTERN_ISLES = Path(__file__).parents[3] / "examples" / "lantern-isles"


class Saved:
    def __init__(self, game, output, **options):
        self.result = build(game, output=output, formats="tts", **options)
        (self.path,) = (self.result.folder / "tts").glob("*.json")
        self.on_table = json.loads(self.path.read_bytes())["ObjectStates"]
        self.all = [each for top in self.on_table for each in (top, *top.get("ContainedObjects", ()))]

    def named(self, name):
        return [state for state in self.all if state["Name"] == name]

    def file(self, url):
        path = self.path.with_name(url.replace("\\", "/").rpartition("/")[2])
        assert url == "file:///" + str(path.resolve()).removeprefix("/")
        return path

    def image(self, url):
        with Image.open(self.file(url)) as image:
            return image.copy()

    def codes(self):
        return [finding.code for finding in self.result.findings]


def cell(sheet, entry, card_id):
    (width, spare_x), (height, spare_y) = map(divmod, sheet.size, (entry["NumWidth"], entry["NumHeight"]))
    assert (spare_x, spare_y) == (0, 0)
    row, column = divmod(card_id % 100, entry["NumWidth"])
    assert row < entry["NumHeight"] <= 7 and entry["NumWidth"] <= 10
    return sheet.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))


def size_mm(tile):
    return [tile["Transform"][key] * 2 * 25.4 for key in ("scaleX", "scaleZ")]


@pytest.mark.parametrize("total", [1, 2, 69, 70, 71, 139])
def test_every_card_is_there_once_in_a_cell_of_whole_pixels(write_spec, tmp_path, total):
    items = ", ".join(f'c{number}: {{tone: "#{number:02x}4080"}}' for number in range(total))
    deck = f"{{type: cards, size: 6.3 x 8.8mm, template: flat, items: {{{items}}}}}"
    saved = Saved(
        write_spec(f'components: {{deck: {deck}}}\ntemplates: {{flat: {{background: "{{tone}}"}}}}'), tmp_path
    )
    (top,) = saved.on_table
    cards = top.get("ContainedObjects", [top])
    assert top["Name"] == ("CardCustom" if total == 1 else "DeckCustom")
    assert [card["Nickname"] for card in cards] == [f"c{number}" for number in range(total)]
    assert total == 1 or top["DeckIDs"] == [card["CardID"] for card in cards]
    sheets = {int(number): (saved.image(e["FaceURL"]), e) for number, e in top["CustomDeck"].items()}
    for number, card in enumerate(cards):
        sheet, entry = sheets[card["CardID"] // 100]
        assert [colour for _, colour in cell(sheet, entry, card["CardID"]).getcolors()] == [(number, 64, 128)]
        assert entry["BackIsHidden"] and not entry["UniqueBack"]
    assert len(saved.image(entry["BackURL"]).getcolors()) == 1
    assert saved.codes() == ["no-back"]


def test_copies_share_a_cell_and_different_backs_get_a_sheet(write_spec, tmp_path):
    small = "type: cards, size: 10mm"
    spec = spec_of(
        component("cards", 3, small).replace("c1: {", "c1: {count: 2, "), component("more", 2, small)
    )
    saved = Saved(write_spec(spec), tmp_path)
    assert [deck["DeckIDs"] for deck in saved.on_table] == [[100, 101, 101, 102], [200, 201]]
    for card in saved.named("Card"):
        (entry,) = card["CustomDeck"].values()
        back = cell(saved.image(entry["BackURL"]), entry, card["CardID"])
        assert entry["UniqueBack"] and back.getpixel((0, 0)) == colour_of(card["Nickname"], "back")


def test_cards_and_images_keep_their_proportions_within_the_pixel_limit(write_spec, tmp_path):
    saved = Saved(
        write_spec(spec_of(component("cards", 3, "type: cards, size: 20 x 280mm", False))), tmp_path
    )
    (entry,) = saved.on_table[0]["CustomDeck"].values()
    sheet = saved.image(entry["FaceURL"])
    width_px, height_px = cell(sheet, entry, 100).size
    assert max(sheet.size) == 4096 and height_px / width_px == pytest.approx(14, rel=0.01)


@pytest.fixture(scope="module")
def bundled(tmp_path_factory):
    games = {"race": "tunnels-and-trenches", "skirmish": "the-trenches", "isles": LANTERN_ISLES}
    with pytest.MonkeyPatch.context() as patch:
        output = tmp_path_factory.mktemp("out put")
        patch.setenv("PNP_SETTINGS", str(output / "none.yaml"))
        return {key: (load(game), Saved(game, output)) for key, game in games.items()}


@pytest.mark.parametrize("key", ["race", "skirmish", "isles"])
def test_the_whole_game_is_there_with_its_files_and_rules(bundled, key):
    game, saved = bundled[key]
    wanted = sum(
        game.piece_count(name) for name, about in game.components.items() if about.type != "tuck-box"
    )
    not_pieces = ("Bag", "DeckCustom", "Custom_PDF", "FogOfWarTrigger")
    assert sum(state["Name"] not in not_pieces for state in saved.all) == wanted
    assert len({state["GUID"] for state in saved.all}) == len(saved.all)
    holders = [s.get(k, {}) for s in saved.all for k in ("CustomImage", "CustomPDF")]
    holders += [entry for state in saved.all for entry in state.get("CustomDeck", {}).values()]
    urls = {url for holder in holders for key, url in holder.items() if key.lower().endswith("url") and url}
    thumbnail = saved.path.with_suffix(".png")
    assert {*map(saved.file, urls), saved.path, thumbnail} == set(saved.path.parent.iterdir())
    (rules,) = saved.named("Custom_PDF")
    assert "Rules" in Pdf(saved.file(rules["CustomPDF"]["PDFUrl"])).text(1)


@pytest.mark.parametrize("key", ["race", "skirmish", "isles"])
def test_nothing_overlaps_on_the_table(bundled, key):
    at_scale_one = {"Custom_Tile": (2, 2), "DeckCustom": (2.2, 3.1), "Bag": (3, 3), "Custom_PDF": (5, 7)}
    at_scale_one["FogOfWarTrigger"] = (1, 1)

    def spans(state):
        at, (width, depth) = state["Transform"], at_scale_one.get(state["Name"], (1.2, 1.2))
        return (at["posX"], width * at["scaleX"]), (at["posZ"], depth * at["scaleZ"])

    things = list(map(spans, bundled[key][1].on_table))
    for first, second in combinations(things, 2):
        assert any(abs(a - b) >= (m + n) / 2 for (a, m), (b, n) in zip(first, second, strict=True))
    assert all(abs(at) + length / 2 < 15 for thing in things for at, length in thing)


def test_tiles_are_secret_in_their_bag_and_fit_the_squares_of_the_board(bundled):
    game, saved = bundled["race"]
    board = saved.on_table[0]
    (bag,) = (bag for bag in saved.named("Bag") if bag["Nickname"] == "Tunnel tiles")
    tiles = bag["ContainedObjects"]
    counts = {key: item.count for key, item in game.items("tunnel-tiles").items()}
    assert Counter(tile["Nickname"] for tile in tiles) == +Counter(counts)
    (back,) = {tile["CustomImage"]["ImageSecondaryURL"] for tile in tiles}
    assert len(saved.image(back).getcolors(1 << 20)) > 1
    assert all(tile["Hands"] and tile["Transform"]["rotZ"] == 180 for tile in tiles)
    assert board["Locked"] and size_mm(board) == pytest.approx([256, 256], abs=0.01)
    assert size_mm(tiles[0]) == pytest.approx([30, 30], abs=0.01)
    xs_mm = sorted({snap["Position"]["x"] * 128 for snap in board["AttachedSnapPoints"]})
    assert xs_mm == pytest.approx(range(-105, 106, 30), abs=0.01)


def test_markers_have_backs_and_dice_their_shapes(bundled):
    saved = bundled["skirmish"][1]
    tiles = {tile["Nickname"]: tile for tile in saved.named("Custom_Tile")}
    markers = [tiles[f"{name} (South)"]["CustomImage"] for name in "123X"]
    assert len({image["ImageURL"] for image in markers}) == 4
    assert saved.image(*{image["ImageSecondaryURL"] for image in markers}).size == (213, 213)
    assert size_mm(tiles["wall"]) == pytest.approx([27, 15], abs=0.01)
    assert [state["Name"] for state in saved.all if "Die" in state["Name"]] == ["Die_4", "Die_6", "Die_8"]
    assert len(saved.named("Figurine_Custom")) == 10


def test_what_cannot_be_shown_is_said(bundled, write_spec, tmp_path):
    assert "left-out" in bundled["isles"][1].codes()
    saved = Saved(
        write_spec("components: {dice: {type: dice, items: {odd: {faces: [a, b, c, d]}}}}"), tmp_path
    )
    assert saved.codes() == ["numbered-die"]
    assert saved.named("Die_4")[0]["Description"].endswith("3: c\n4: d")


def test_a_d6_shows_its_own_faces_in_the_games_template(bundled, write_spec, tmp_path):
    assert len(bundled["isles"][1].named("Custom_Dice")) == 1
    faces = ", ".join(f'"#{40 * number:02x}0080"' for number in range(1, 7))
    spec = f"""
        components:
          dice: {{type: dice, edge: 20mm, template: face, items: {{own: {{faces: [{faces}]}}}}}}
        templates:
          face: {{layers: [{{shape: rectangle, top: 0%, height: 50%, fill: "{{face}}"}}]}}
        """
    saved = Saved(write_spec(spec), tmp_path)
    (die,) = saved.named("Custom_Dice")
    image = saved.image(die["CustomImage"]["ImageURL"])
    assert die["CustomImage"]["CustomDice"] == {"Type": 1} and image.width == image.height

    def number_at(column, row):
        red, green, _ = image.getpixel((round(column * image.width / 3), round(row * image.height / 3)))
        return 0 if green else red // 40

    # The upper half of each face is coloured, so one that is upside down has its colour below.
    halves = [[number_at(column + 0.5, row) for column in range(3)] for row in (0.5, 1.3, 1.7, 2.3, 2.7)]
    assert halves == [[0, 0, 0], [2, 4, 5], [0, 0, 0], [0, 3, 0], [1, 0, 6]]
    assert saved.codes() == []


def test_each_side_has_a_hidden_zone_of_its_own_on_the_table(bundled, write_spec, tmp_path):
    south, north = bundled["race"][1].named("FogOfWarTrigger")
    assert (south["FogColor"], north["FogColor"]) == ("Blue", "Orange")
    assert south["Transform"]["posZ"] < 0 < north["Transform"]["posZ"]
    assert south["Transform"]["posY"] - south["Transform"]["scaleY"] / 2 < 1 < south["Transform"]["posY"]
    assert not south["FogReverseHiding"]
    sides = ", ".join(f"{name}: {{colour: red, emblem: star}}" for name in "abc")
    spec = write_spec(f"sides: {{{sides}}}\n" + spec_of(component("tiles", 1, "type: tiles, size: 10mm")))
    assert [zone["FogColor"] for zone in Saved(spec, tmp_path).named("FogOfWarTrigger")] == [
        "Red",
        "Orange",
        "Pink",
    ]
    assert Saved(spec, tmp_path, only="tiles").named("FogOfWarTrigger") == []


def test_a_base_url_leads_every_link_and_only_a_changed_image_is_renamed(write_spec, tmp_path):
    spec = write_spec(spec_of(component("tiles", 2, "type: tiles, size: 10mm")))

    def links(game):
        saved = Saved(game, tmp_path, base_url="https://example.org/my game")
        urls = [tile["CustomImage"]["ImageURL"] for tile in saved.named("Custom_Tile")]
        assert "file:" not in saved.path.read_text("utf-8")
        assert all(
            (saved.path.parent / u.removeprefix("https://example.org/my%20game/")).exists() for u in urls
        )
        return urls

    before, after = links(spec), links(load(spec, values={"components.tiles.items.t1.front": "red"}))
    assert before[0] == after[0] and before[1] != after[1]
