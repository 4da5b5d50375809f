import json
from contextlib import suppress
from fractions import Fraction
from itertools import combinations
from math import comb
from random import Random

import pytest

from pnp.diagnostics import InputError
from pnp.jobs.load import load
from pnp.jobs.odds import odds

CARDS = {
    "spark": (3, 1, "spell", "Deal 1 damage"),
    "fire-and-ice": (2, 2.5, "spell", "Deal 2 damage, draw"),
    "wolf": (3, 2, "beast", "Bite"),
    "harpy": (1, 4, "beast", "Draw a card"),
    "old-debt": (2, -1, "curse", "Lose a turn"),
    "titan": (1, 7, "giant", "Stomp"),
    "cut": (0, 3, "spell", "Not in the deck"),
}


class Card:
    def __init__(self, name):
        self.name = name
        _, self.cost, self.type, self.text = CARDS[name]


@pytest.fixture
def deck(write_spec):
    items = "".join(
        f"\n      {name}: {{count: {count}, Cost: {cost}, type: {kind}, text: '{text}'}}"
        for name, (count, cost, kind, text) in CARDS.items()
    )
    return load(write_spec(f"components:\n  deck:\n    type: cards\n    items:{items}"))


def held(hand, test):
    return sum(map(test, hand))


def cheap(card):
    return card.cost <= 2


def spell(card):
    return card.type == "spell"


def cost(hand):
    return sum(card.cost for card in hand)


QUESTIONS = {
    "at least one card of cost 1 or less in a hand of 5": lambda h: any(c.cost <= 1 for c in h),
    "What are the odds of drawing 4+ cards with cost<=2 in my opening hand of five?": lambda h: (
        held(h, cheap) >= 4
    ),
    "exactly 2 spells in 5": lambda h: held(h, spell) == 2,
    "1 to 2 spell cards in 5 cards from the deck": lambda h: 1 <= held(h, spell) <= 2,
    "no harpies or titans in 5": lambda h: not held(h, lambda c: c.name in ("harpy", "titan")),
    "a Fire and Ice and a wolf in 5": lambda h: {"fire-and-ice", "wolf"} <= {c.name for c in h},
    "a titan or at least 3 spells in 5": lambda h: held(h, lambda c: c.cost == 7) or held(h, spell) >= 3,
    "all cost under 4 in 5": lambda h: all(c.cost < 4 for c in h),
    "at most 1 cost 1 or 4 in 5": lambda h: held(h, lambda c: c.cost in (1, 4)) <= 1,
    "2 or more spell or beast with cost between 2 and 3 in 5": lambda h: (
        held(h, lambda c: 2 <= c.cost <= 3) > 1
    ),
    "more than 2 non-spell cards in 5": lambda h: held(h, spell) < 3,
    "fewer than 3 with type != beast and cost > 0 in 5": lambda h: (
        held(h, lambda c: c.type != "beast" and c.cost > 0) < 3
    ),
    "at least 2 text contains draw in 5": lambda h: held(h, lambda c: "draw" in c.text.lower()) >= 2,
    "at least 2 spells and at least 4 cost at most 2 in 5": lambda h: (
        held(h, spell) > 1 and held(h, cheap) > 3
    ),
    "total cost at most 8.5 in 5": lambda h: cost(h) <= 8.5,
    "no type curse and a total cost of 10 or more in 5": lambda h: (
        cost(h) >= 10 and all(c.type != "curse" for c in h)
    ),
    "a 2-cost card when drawing five": lambda h: any(c.cost == 2 for c in h),
    "a card costing more than 3 in 5": lambda h: any(c.cost > 3 for c in h),
    "a cost -1 in 5": lambda h: any(c.cost == -1 for c in h),
}


@pytest.mark.parametrize("question", QUESTIONS)
def test_agrees_with_listing_every_hand(deck, question):
    cards = [Card(name) for name, (count, *_) in CARDS.items() for _ in range(count)]
    hands = list(combinations(cards, 5))
    expected = Fraction(sum(bool(QUESTIONS[question](hand)) for hand in hands), len(hands))
    assert 0 < expected < 1
    assert odds(deck, question).chance == expected


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("at least one wolf", "how many are drawn"),
        ("2 spells in 5", "`at least 2` or `exactly 2`"),
        ("spells in 5", "how many are wanted"),
        ("a wulf in 5", "did you mean `wolf`"),
        ("a card of type spel in 5", "did you mean `spell`"),
        ("a card in 5", "which pieces"),
        ("a wolf in 13", "draw from 1 to 12"),
        ("a wolf in 0", "draw from 1 to 12"),
        ("a wolf in 5 from dek", "did you mean `deck`"),
        ("a wolf and a spark or a titan in 5", "both `and` and `or`"),
        ("a card not wolf or spark in 5", "could mean two things"),
        ("a type over 3 in 5", "no piece has a number"),
        ("total cost in 5", "compared with nothing"),
        ("total price 3 in 5", "not a field"),
        ("at least wolf in 5", "a number must follow"),
        ("a wolf and " * 200 + "a wolf in 5", "too long"),
    ],
)
def test_a_question_that_cannot_be_read_says_why(deck, question, words):
    with pytest.raises(InputError) as caught:
        odds(deck, question)
    assert caught.value.findings[0].code == "bad-question"
    assert words in str(caught.value)


def test_two_decks_that_both_fit_must_be_told_apart(write_spec):
    spec = write_spec("""
        components:
          red: {type: cards, items: {ace: {}, pip: {count: 3}}}
          blue: {type: cards, items: {ace: {}, pip: {count: 9}}}
    """)
    with pytest.raises(InputError, match="from blue"):
        odds(spec, "an ace in 1")
    assert odds(spec, "an ace in 1 from red").chance == Fraction(1, 4)


def test_a_spreadsheet_whose_words_overlap(tmp_path):
    table = tmp_path / "deck.csv"
    table.write_text(
        "Title,Cost,Type,Qty\nNo Way,1,Spell,2\nSpell,2,Card,3\nOgre,5,Beast,5\n", encoding="utf-8"
    )
    assert odds(table, "a No Way in 1").chance == Fraction(2, 10)
    assert odds(table, "a card of cost 2 or less in 1").chance == Fraction(5, 10)
    assert odds(table, "a type card in 1").chance == Fraction(3, 10)
    with pytest.raises(InputError, match="`name spell` or"):
        odds(table, "a spell in 1")


def test_a_value_that_is_no_number_is_pointed_out(deck):
    assert not odds(deck, "a cost 2 or more in 1").findings
    result = odds(load(deck, values={"components.deck.items.titan.Cost": "X"}), "a cost 4 or more in 1")
    assert result.chance == Fraction(1, 12)
    assert [finding.code for finding in result.findings] == ["not-a-number"]


def test_a_large_deck_is_counted_without_listing_hands(deck):
    result = odds(load(deck, counts={"wolf": 9000, "spark": 991}), "no spark in 60")
    assert result.chance == Fraction(comb(9006, 60), comb(9997, 60))


def test_the_command_finds_the_bag_and_takes_counts(run):
    words = ("odds", "tunnels-and-trenches", "at least one dead end in a hand of 3", "--count", "dead-end=4")
    document = json.loads(run(*words, "--json").stdout)
    size = document["pieces"]
    assert document["chance"] == pytest.approx(1 - comb(size - 4, 3) / comb(size, 3))
    assert document["component"] == "tunnel-tiles"
    assert sum(document["spread"]) == pytest.approx(1)
    assert run(*words).stdout.startswith(f"{document['chance']:.2%}")
    assert run("odds", "tunnels-and-trenches", "nonsense").exit_code == 2


WORDS = (
    'a no all at least 2 -1 0.5 to or and not less total cost type name is contains wolf spell < = + " card'
)


def test_any_jumble_of_words_is_answered_or_refused(deck):
    random, answered = Random(1), 0
    for _ in range(1500):
        question = " ".join(random.choices(WORDS.split(), k=random.randint(1, 6)))
        with suppress(InputError):
            answered += (
                0 <= odds(deck, f"{random.choice(['a', 'total', 'at most 1'])} {question} in 3").chance <= 1
            )
    assert answered > 20
