"""Armies, terrain and house rules of the designer's own, from the spec to the page and the verdict."""

import json
import re
import shutil
from pathlib import Path

import pytest

import pnp
from pnp.diagnostics import InputError
from pnp.games.family import art_of
from pnp.games.skirmish.engine import make_engine
from pnp.games.skirmish.proofs import prove
from pnp.jobs.load import load
from pnp.play.match import self_play
from pnp.play.session import Session
from tests.budgets import shrink_budgets
from tests.games.skirmish.helpers import Board, trenches, variant
from tests.printed import PrintedByCommand

EXAMPLE = Path(__file__).parents[3] / "examples" / "snipers-wood"
RUNNER = {"hit_points": 2, "range": 2, "die": "d6", "hits_on": 3, "damage": 1}


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    shrink_budgets(monkeypatch)


def leaders(rounds, **values):
    board, found = Board(**values), []
    for _ in range(rounds):
        found.append(board.orders("C M R2", "c m r2").acting)
        for _ in range(6):
            board.wait()
    return found


def test_with_alternate_the_sides_take_turns_to_lead():
    assert leaders(4, initiative="alternate") == ["C", "c", "C", "c"]


def test_with_roll_the_lead_is_rolled_for_in_each_round_and_the_game_is_even():
    session = Session(self_play(make_engine(trenches(initiative="roll")), seed=3))
    session.play_out()
    leads = [event for event in session.story() if "the quicker" in event.text]
    assert len(leads) == session.state.record.rounds + 1 and len({event.side for event in leads}) == 2
    assert all(max(event.rolls, key=lambda roll: roll.value).label.lower() == event.side for event in leads)
    wins = pnp.simulate(trenches(initiative="roll"), games=3000, jobs=1).to_json()["seat_wins"]
    assert wins[0] / sum(wins) == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize(
    ("units", "words"),
    [
        ({"sniper": RUNNER}, "acts_as: runner"),
        ({"sniper": RUNNER | {"acts_as": "runer"}}, "did you mean `runner`"),
        ({"runner": RUNNER | {"only_for": "nort"}}, "did you mean `north`"),
        ({"runner": RUNNER | {"die": "9d6"}}, "1 to 6 dice"),
        (
            {"runner": RUNNER, "mortar": {"acts_as": "cannon", "hit_points": 1, "die": 6, "damage": 1}},
            "splash",
        ),
    ],
)
def test_a_faulty_unit_gets_its_remedy(units, words):
    with pytest.raises(InputError, match=words):
        variant(units)


def test_one_army_for_two_sides_is_an_error():
    with pytest.raises(InputError, match="each of the two sides needs an army"):
        trenches(**{"components.units.per_side": "no"})


def test_a_gun_s_roll_to_hit_is_played_and_its_range_is_reported(run):
    changes = ("--set", "cannon.hits_on=8", "--set", "cannon.range=2", "--count", "bomb=2")
    for command in ("simulate", "compare"):
        result = run(command, "the-trenches", *changes, "--games", 200, "--json")
        found = json.loads(result.stdout)["findings"]
        assert [f["evidence"].get("field") for f in found if f["code"] == "not-simulated"] == ["range", None]

    def kills_a_shot(**values):
        cannon = pnp.simulate(trenches(**values), games=300, bots="random", jobs=1).to_json()["tables"][
            "units"
        ]["cannon"]
        return cannon["kills"] / cannon["attacks"]

    assert kills_a_shot(cannon_hits_on=8) / kills_a_shot() == pytest.approx(1 / 8, abs=0.04)


@pytest.mark.parametrize(
    ("squares", "values", "code"),
    [
        ({"c0": "rock"}, {}, "sealed-start"),
        (dict.fromkeys(["b0", "c1", "d0"], "rock"), {}, "sealed-start"),
        ({f"{lane}3": "mud" for lane in "abcdef"}, {"move_die": "d2"}, "sealed-start"),
        ({f"{lane}3": "rock" for lane in "abcde"}, {}, "walls-can-block"),
        ({}, {"walls_per_row": 6}, "walls-can-block"),
    ],
)
def test_ground_that_shuts_a_carrier_in_is_proved(squares, values, code):
    assert code in {finding.code for finding in prove(variant(squares=squares, **values))}
    assert code not in {
        finding.code for finding in prove(variant(squares=dict(list(squares.items())[1:])))
    } or (code == "walls-can-block")


def test_bots_find_a_bomb_behind_rocks():
    rocks = dict.fromkeys(["a3", "b3", "c3", "d3", "c7", "d7", "e7", "f7"], "rock")
    result = pnp.simulate(variant(squares=rocks, walls_per_side=0), games=300, jobs=1).to_json()
    assert result["draws"] == 0 and result["tables"]["bombs"]["recovered"]["per_game"] > 1


def test_the_example_prints_each_army_and_its_rules(run):
    printed = PrintedByCommand(run, EXAMPLE)
    fronts = [p["name"] for p in printed.pieces if (p["component"], p["face"]) == ("unit-cards", "front")]
    assert (len(fronts), fronts.count("sniper"), fronts.count("machine-gun")) == (10, 1, 2)
    words = " ".join(" ".join(printed.pages).split())
    for rule in (
        "The sniper has range 4, and does 2 damage with 5 or more on 2d4",
        "The shell lands 2d4 ahead",
        "The shell lands a d8 ahead",
        "The scout rolls a d6 instead",
        "Mud: a step onto it costs 3",
        "takes no damage if it rolls 3 or less on a d6",
        "Roll for the lead",
    ):
        assert rule in words
    # Only the two machine guns' cards have either.
    assert words.count("To hit, first roll") == words.count("To hit, first roll 3+ on a d8") == 2
    assert words.count("Armour takes 1 off each hit on it") == 2


@pytest.mark.parametrize(
    ("removed", "said", "unsaid"),
    [(["machine-gun"], "shell lands", "burst"), (["machine-gun", "cannon"], "A runner with none", " gun")],
)
def test_the_rulebook_has_no_rules_for_a_gun_that_was_removed(run, tmp_path, removed, said, unsaid):
    game = shutil.copytree(EXAMPLE.parents[1] / "specs" / "the-trenches", tmp_path / "game")
    text = (game / "game.yaml").read_text(encoding="utf-8")
    lines = [line for line in text.splitlines() if not line.strip().startswith(tuple(removed))]
    (game / "game.yaml").write_text("\n".join(lines), encoding="utf-8")
    words = " ".join(" ".join(PrintedByCommand(run, game).pages).split())
    rules = words[words.index("SETTING UP") :].lower()
    assert said.lower() in rules and unsaid not in rules


def test_the_rulebook_tells_of_a_bridge_and_of_a_square_that_differs_from_its_kind():
    terrain = {"mud": {"cost": 3}, "bridge": {"cost": 1}}
    squares = {"a3": "mud", "b3": "mud", "c5": "bridge", "d7": {"terrain": "mud", "cost": 4}}
    game = load(
        "the-trenches", values={"components.board.terrain": terrain, "components.board.squares": squares}
    )
    assert art_of(game).facts()["terrain_rules"] == (
        "Mud: a step onto it costs 3. But at d7, a step onto it costs 4. Bridge: a step onto it costs 1."
    )


def test_the_example_is_playable_and_its_story_replays(run, tmp_path):
    verdict = pnp.validate(EXAMPLE, jobs=1)
    assert verdict.ok and not [f.code for f in verdict.findings if f.code == "not-simulated"]
    told = run("replay", EXAMPLE, "--layout", "after-rain", "--full", "--save", tmp_path / "game.json")
    assert "North's scout" in told.stdout
    again = run("replay", tmp_path / "game.json", "--full")
    assert again.stdout.splitlines()[1:] == told.stdout.splitlines()[1:]


def test_the_story_is_true_to_the_ground():
    bridges = {f"{lane}5": "bridge" for lane in "abcdef"}
    board = {"components.board.terrain": {"bridge": {"cost": 1}}, "components.board.squares": bridges}
    match, told = self_play(make_engine(load("the-trenches", values=board)), seed=1), ""
    for number in range(1, 7):
        session = Session(match, number)
        session.play_out()
        told += " ".join(event.text for event in session.story())
    assert "the bridge at" in told and "lay in the open" in told
    assert re.findall("waded|splashed|waist-deep|slid down|Dripping|came up out|sank|in the mud", told) == []


def test_a_layout_s_terrain_lies_on_top_of_the_map():
    def moves(words):
        return pnp.validate(EXAMPLE, layout=f"walls=a2,f8 {words}", jobs=1).measures["crossing_moves"][
            "south"
        ]

    assert moves("plain=e3,f3,a3,b3") <= moves("") < moves("mud=c3,d3")
    assert "sealed-start" in {f.code for f in pnp.validate(EXAMPLE, layout="rock=b0,c1,d0").findings}
    with pytest.raises(InputError, match="z9"):
        pnp.simulate(EXAMPLE, layout="mud=z9")


def test_compare_takes_a_layout_s_terrain_as_the_change():
    result = pnp.compare(EXAMPLE, layout="walls=a2,f8 rock=b1,c1,d1", games=400, bots="greedy", jobs=1)
    assert [edit.path.rsplit(".", 2)[1] for edit in result.edits] == ["b1", "c1", "d1"]
    assert result.to_json()["measures"]["first_player_share"]["verdict"] == "lower"


def test_tune_places_terrain_in_unlike_layouts_and_saves_them(run, tmp_path):
    game = shutil.copytree(EXAMPLE, tmp_path / "wood")
    easy = ("--set", "targets.first_player_share={min: 10%, max: 90%}", "--set", "targets.draws.max=50%")
    result = run("tune", game, "--place", "mud=4", "--layouts", 2, "--write", "--json", *easy)
    assert json.loads(result.stdout)["written"] == ["fair-1", "fair-2"]
    maps = []
    for name in ("fair-1", "fair-2"):
        layout = pnp.load(game).layouts[name]
        maps.append({"a7", "b7", "e3", "f3", *layout["mud"]} - set(layout["plain"]))
    assert [len(one) for one in maps] == [4, 4] and len(maps[0] & maps[1]) <= 2


def test_tune_finds_walls_that_offset_the_first_player_s_edge(monkeypatch):
    monkeypatch.setattr("pnp.jobs.find_layouts._GAMES", 200)
    found = pnp.find_layouts("the-trenches", jobs=1)

    def share(layout):
        wins = pnp.simulate("the-trenches", layout=layout, games=3000, seed=5, jobs=1).to_json()["seat_wins"]
        return wins[0] / sum(wins)

    assert abs(share(found.layouts[0].layout) - 0.5) < share(None) - 0.5 - 0.06
