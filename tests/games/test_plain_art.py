"""A variant can leave the war."""

import re
from pathlib import Path

import pytest
from PIL import Image

import pnp
from pnp.diagnostics import InputError, PnpError
from pnp.draw.geometry import Box
from pnp.games.skirmish import art as skirmish_art
from pnp.games.tile_race.engine import make_engine
from pnp.games.tile_race.proofs import prove
from pnp.jobs.load import load
from pnp.play.match import self_play
from pnp.play.session import Session
from pnp.spec.model.layout import read_layout
from pnp.spec.model.values import Size
from tests.draw.looking import game_and_art, grey
from tests.draw.pieces.making import RED, colours_of, fronts, text_in
from tests.printed import Printed, colours_in

CANALS = Path(__file__).parents[2] / "examples" / "canal-race"


def test_the_canal_race_has_its_own_words_and_colours(tmp_path):
    printed = Printed(CANALS, tmp_path)
    assert [finding for finding in printed.result.findings if finding.severity != "note"] == []
    words = printed.words.lower().replace(" ", "")
    assert [word for word in ("noman", "trench", "tunnel", "enemy", "earth") if word in words] == []
    assert "thefens" in words and "yourcanalopensonyouropponent’swharf" in words
    assert "took the second turn" in " ".join(printed.pages[1].split())
    straight = printed.entries(name="straight")[0]
    x, y = straight["x_mm"] + 15, straight["y_mm"] + 15
    page = printed.pixels(straight["page"])
    assert colours_in(page, Box(x - 2.8, y - 5, 5.6, 10)) == {(0x6F, 0xB4, 0xDC)}
    assert colours_in(page, Box(x + 3.4, y - 5, 0.3, 10)) == {(0x2D, 0x56, 0x70)}


def test_the_canal_race_is_told_and_played_in_its_own_words(run):
    told = run("replay", CANALS, "--seed", 2).stdout + run("simulate", CANALS, "--games", 200).stdout
    session = Session(self_play(make_engine(load(CANALS)), seed=1))
    while not session.over:
        view = session.view(None)
        told += f"{view.goal} {view.prompt} "
        session.play_bot()
    assert re.findall(r"trench|tunnel|enemy|earth|outlet|\bdig|\bdug", told) == []
    for words in (
        "has basins at",
        "'s wharf",
        "a canal reached the far wharf",
        "build a canal from your wharf",
    ):
        assert words in " ".join(told.split())


def test_the_canal_race_is_roughly_even_and_its_turns_go_on_laying_tiles():
    result = pnp.simulate(CANALS, games=1500, jobs=1).to_json()
    assert result["draws"] == 0 and result["seat_wins"][0] / 1500 == pytest.approx(0.5, abs=0.07)
    assert result["tables"]["turn_uses"]["placed"]["share"] > 0.8


def test_a_plain_skirmish_has_no_wire_and_no_war_on_its_cover():
    _, family = game_and_art("the-trenches")
    _, plain = game_and_art("the-trenches", art="plain")
    last_row = (0, 0, 120, 50)
    darkest = [grey(art.ground(), 2).crop(last_row).getextrema()[0] for art in (family, plain)]
    assert darkest[0] < darkest[1] - 20
    assert plain.banner((100, 40)) is None


def test_a_plain_skirmish_has_no_soldiers_on_its_standees(monkeypatch):
    figures = set()
    monkeypatch.setattr(skirmish_art, "unit", lambda game, standee, *_: figures.add(standee.figure))
    game, art = game_and_art("the-trenches", art="plain")
    for copy in game.copies("units"):
        art.face(copy, "front", Size(14, 24))()
    assert figures == {"person", "blast", "bolt"}


@pytest.mark.parametrize(
    ("values", "layout"),
    [
        ({"components.wharves.items.plain.count": 9, "components.canals.items.moat": {}}, None),
        ({"components.wharves.items.plain.count": 0}, None),
        ({"rules.laid_tiles": {"a0": "straight", "a1": "straight", "b2": "pond"}}, None),
        ({}, "south=x north=oo"),
        ({}, "south=........ north=oooooooo"),
    ],
)
def test_the_canal_race_has_findings_in_its_own_words(values, layout):
    try:
        game = load(CANALS, values=values)
        findings = make_engine(game).read_layout(read_layout(game, layout)) if layout else list(prove(game))
    except PnpError as error:
        findings = error.findings
    words = re.sub(r"`.*?`", "", " ".join(f"{found.message} {found.hint}" for found in findings))
    assert "wharf" in words and re.findall(r"trench|tunnel|outlet|\bdig|\bdug", words) == []


@pytest.mark.parametrize("name", ["tunnels-and-trenches", "the-trenches"])
def test_sides_with_plural_titles_get_plural_verbs(run, name):
    titles = "--set", "sides.south.title=Moles", "--set", "sides.north.title=Voles"
    told = run("replay", name, *titles).stdout
    assert re.search(r"[MV]oles win in", told) and not re.search(r"[MV]oles('s| [a-z]+s\b)", told)


def test_a_cover_of_the_designers_own(write_spec, tmp_path):
    spec = write_spec("components: {c: {type: cards}}\nart: {cover: box.png}")
    (fault,) = Printed(spec, tmp_path / "out").result.findings
    assert (fault.code, fault.line) == ("file-not-found", 2)
    Image.new("RGB", (1800, 600), RED).save(spec.with_name("box.png"))
    printed = Printed(spec, tmp_path / "out")
    assert colours_in(printed.pixels(1), Box(80, 30, 50, 20)) == {RED}
    assert "TEST" in printed.pages[0]


def test_a_paths_layer_takes_its_colour_and_width(write_spec):
    spec = write_spec("""
        components: {c: {type: tiles, size: 40mm, template: t, items: {a: {paths: [NS]}}}}
        templates: {t: {layers: [{paths: yes, colour: red, path_edge: blue, path_width: 10mm}]}}
    """)
    at = colours_of(*fronts(spec))
    assert [at(x, 20) for x in (20, 23.5, 24.6, 26)] == [RED, RED, (0, 0, 255), (255, 255, 255)]


def test_a_city_has_a_place_for_a_token_and_its_label_keeps_clear(write_spec):
    items = "{a: {paths: [N-city-S], text: '20'}, b: {paths: [NS]}}"
    city, road = fronts(write_spec(f"components: {{c: {{type: tiles, size: 40mm, items: {items}}}}}"))
    assert colours_of(city)(24.5, 20) == (255, 255, 255) != colours_of(road)(24.5, 20)
    assert text_in(city) == "20"
    assert all(colours_of(city)(20, y) == colours_of(road)(20, y) for y in (*range(1, 13), *range(28, 40)))


def test_a_race_refuses_paths_that_share_an_opening():
    with pytest.raises(InputError, match="share an opening"):
        load("tunnels-and-trenches", values={"components.tunnel-tiles.items.straight.paths": ["NE", "ES"]})
