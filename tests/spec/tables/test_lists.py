"""JSON and YAML lists of cards."""

import json

import pytest

import pnp

CARDS = [{"title": "Moth 🔥", "cost": 1.50, "count": 2}, {"title": "no", "text": "Hide: a/b"}]
READ = [
    (2, {"title": "Moth 🔥", "cost": "1.5", "text": ""}),
    (1, {"title": "no", "cost": "", "text": "Hide: a/b"}),
]
BY_TITLE = {card["title"]: {key: card[key] for key in card if key != "title"} for card in CARDS}


@pytest.fixture
def load(tmp_path):
    def load_deck(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return pnp.load(tmp_path / name)

    return load_deck


def cards(game):
    return [(item.count, item.fields) for item in game.items("cards").values()]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("deck.json", json.dumps(CARDS)),
        ("deck.JSON", json.dumps(CARDS, separators=",:").replace("/", "\\/")),
        ("deck.json", json.dumps(CARDS, indent="\t", ensure_ascii=False)),
        ("deck.json", f"```json\n{json.dumps(CARDS, indent=2)}\n```"),
        ("deck.json", json.dumps({"title": "Moths", "tags": ["a"], "cards": CARDS})),
        ("deck.json", json.dumps(BY_TITLE)),
        ("deck.json", json.dumps({"cards": BY_TITLE})),
        ("deck.txt", json.dumps(CARDS, ensure_ascii=False)),
        ("deck.yaml", "- {title: Moth 🔥, cost: 1.5, count: 2}\n- Title: no\n  text: 'Hide: a/b'\n"),
        ("deck.yml", "- [title, cost, text, count]\n- [Moth 🔥, 1.5, '', 2]\n- [no, ~, 'Hide: a/b']\n"),
    ],
)
def test_a_list_gives_the_same_cards_however_it_is_written(load, name, text):
    assert cards(load(name, text)) == READ


def test_values_within_values_become_columns(load):
    game = load("deck.yaml", "- {name: Moth, tags: [night, air], stats: {hp: 3}, moves: [{hit: 1}]}")
    assert cards(game) == [(1, {"title": "Moth", "tags": "night, air", "stats hp": "3", "moves 1 hit": "1"})]


def test_a_component_takes_its_items_from_a_list(write_spec):
    spec = write_spec("components: {roads: {type: tiles, table: all.json, sheet: roads}}")
    lists = {"cards": CARDS, "roads": [{"name": "bridge", "paths": ["NS", "EW"]}]}
    spec.with_name("all.json").write_text(json.dumps(lists), encoding="utf-8")
    assert pnp.load(spec).items("roads")["bridge"].paths == ("NS", "EW")


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("deck.json", '[\n{"title": "Moth"}\n{"title": "Bat"}\n]', 3, "not JSON"),
        ("deck.json", '[\n{"title": "Moth"},\n{"title": "Bat", "count": "two"}\n]', 3, "`two`"),
        ("deck.json", '[{"title": "Moth",\n"title": "Bat"}]', 2, "given twice"),
        ("deck.yaml", "- Moth\n- {Cost: 1, cost: 2}", 2, "mean the same"),
        ("deck.json", "[]", 1, "list of cards"),
    ],
)
def test_a_fault_in_a_list_names_its_line(load, name, text, line, words):
    with pytest.raises(pnp.InputError) as refusal:
        load(name, text)
    (fault,) = refusal.value.findings
    assert fault.line == line and words in fault.message
