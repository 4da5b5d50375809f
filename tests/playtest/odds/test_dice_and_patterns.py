"""Dice, sets and runs, against a list of every roll or hand."""

import json
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest

import pnp
from pnp.jobs.odds import odds

D4, D6, D8 = (range(1, sides + 1) for sides in (4, 6, 8))
BATTLE = ["s", "ss", "ss", "sh", "h", ""]
GAME = """
components:
  dice:
    type: dice
    items:
      battle: {faces: [":sword:", ":sword: :sword:", "2 :sword:", ":sword::heart:", heart, "-"]}
      wind: {faces: [1, 1, 2, 2, 3, ":coin:"]}
  cards:
    type: cards
    product: {rank: [A, 2..4, K], suit: [hearts, spades]}
    items: {joker: {count: 2}}
"""


@pytest.fixture
def game(write_spec):
    return pnp.load(write_spec(GAME))


def groups(values):
    return [*sorted(Counter(values).values(), reverse=True), 0]


def has_run(values, length):
    return any(set(range(start, start + length)) <= set(values) for start in values)


ROLLS = {
    "total at least 8 on 2d6": ([D6] * 2, lambda r: sum(r) >= 8),
    "What are the odds of rolling 7 with 2D6?": ([D6] * 2, lambda r: sum(r) == 7),
    "10 or more on d8 + 2d4 - 1": ([D8, D4, D4], lambda r: sum(r) > 10),
    "2d6+1 >= 8": ([D6] * 2, lambda r: sum(r) >= 7),
    "sum 4 to 6 on 2d4+1": ([D4] * 2, lambda r: 3 <= sum(r) <= 5),
    "at least two sixes on 4d6": ([D6] * 4, lambda r: r.count(6) >= 2),
    "at least 2 dice showing 5+ on three d6": ([D6] * 3, lambda r: sum(n > 4 for n in r) >= 2),
    "no 1s or 2s on 3d6": ([D6] * 3, lambda r: min(r) > 2),
    "highest at least 5 on 2d8": ([D8] * 2, lambda r: max(r) >= 5),
    "lowest at least 3 on 2d8": ([D8] * 2, lambda r: min(r) >= 3),
    "doubles or total 7 on 2d6": ([D6] * 2, lambda r: r[0] == r[1] or sum(r) == 7),
    "total over 9 and no pair on d4, d6 and d8 + 1": (
        [D4, D6, D8],
        lambda r: sum(r) > 8 and len(set(r)) == 3,
    ),
    "two pairs on 5d6": ([D6] * 5, lambda r: groups(r)[1] >= 2),
    "three of a kind on 5d6": ([D6] * 5, lambda r: groups(r)[0] >= 3),
    "a full house on 5d6": ([D6] * 5, lambda r: groups(r)[:2] == [3, 2]),
    "a run of 4 on 5d6": ([D6] * 5, lambda r: has_run(r, 4)),
    "a straight on 3d6": ([D6] * 3, lambda r: has_run(r, 3)),
    "all different on 3d4": ([D4] * 3, lambda r: len(set(r)) == 3),
    "a pair of 6s on 3d6": ([D6] * 3, lambda r: r.count(6) >= 2),
    "total at least 1 on 4d[-1, 0, 1]": ([[-1, 0, 1]] * 4, lambda r: sum(r) >= 1),
    "a run of 2 on 2d[1,2,4]": ([[1, 2, 4]] * 2, lambda r: has_run(r, 2)),
    "at least 3 swords on 2 battle dice": ([BATTLE] * 2, lambda r: "".join(r).count("s") >= 3),
    "all swords on 2 battle dice": ([BATTLE] * 2, lambda r: all("s" in face for face in r)),
    "exactly 1 die with a sword on 2 battle dice": ([BATTLE] * 2, lambda r: ("s" in r[0]) != ("s" in r[1])),
    "a heart and no blanks on 3 battle dice": ([BATTLE] * 3, lambda r: "h" in "".join(r) and all(r)),
    "a pair on 2 battle dice": ([BATTLE] * 2, lambda r: r[0] == r[1]),
    "total at least 5 or a coin on the wind die and a d4": (
        [[1, 1, 2, 2, 3, 0], D4],
        lambda r: sum(r) >= 5 or not r[0],
    ),
}
CARDS = [*product(range(1, 6), "hs"), (None, None), (None, None)]
HANDS = {
    "a pair in 4": lambda ranks, suits: groups(ranks)[0] >= 2,
    "two pairs by rank in 4": lambda ranks, suits: groups(ranks)[1] >= 2,
    "3 of the same suit in 4": lambda ranks, suits: groups(suits)[0] >= 3,
    "at least one A in 4": lambda ranks, suits: 1 in ranks,
    "an A of hearts in 4": lambda ranks, suits: (1, "h") in zip(ranks, suits, strict=True),
    "at least 3 K or A in 4": lambda ranks, suits: ranks.count(1) + ranks.count(5) >= 3,
    "at least two 3s in 4": lambda ranks, suits: ranks.count(3) >= 2,
    "a pair of aces and a king in 4": lambda ranks, suits: ranks.count(1) >= 2 and 5 in ranks,
    "a flush in 4": lambda ranks, suits: groups(suits)[0] == 4,
    "a run of 3 in a hand of 4": lambda ranks, suits: has_run(ranks, 3),
    "no pair and at least 3 hearts in 4": lambda ranks, suits: groups(ranks)[0] < 2 and suits.count("h") >= 3,
    "a joker or a pair or a straight in 4": lambda ranks, suits: len(set(ranks)) < 4 or has_run(ranks, 4),
}


@pytest.mark.parametrize("question", ROLLS)
def test_a_roll_agrees_with_listing_every_one(game, question):
    dice, holds = ROLLS[question]
    rolls = list(product(*dice))
    assert 0 < odds(game, question).chance == Fraction(sum(map(holds, rolls)), len(rolls)) < 1


@pytest.mark.parametrize("question", HANDS)
def test_a_hand_agrees_with_listing_every_one(game, question):
    hands = [[card for card in hand if card[0]] for hand in combinations(CARDS, 4)]
    good = sum(HANDS[question](*map(list, zip(*hand, strict=True))) for hand in hands)
    assert 0 < odds(game, question).chance == Fraction(good, len(hands)) < 1


def test_a_full_pack_gives_the_odds_of_poker(write_spec):
    pack = write_spec(
        "components: {pack: {type: cards, product: {suit: [c, d, h, s], rank: [2..10, J, Q, K, A]}}}"
    )
    assert odds(pack, "a full house in 5").chance == Fraction(3744, 2598960)
    assert odds(pack, "a straight in 5").chance == Fraction(9 * 4**5, 2598960)  # The ace is only high.


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("a 7 on 2d6", "total exactly 7"),
        ("exactly one pair on 5d6", "several things"),
        ("a sword on 2 batle dice", "did you mean `battle`"),
        ("a swrod on 2 battle dice", "did you mean `sword`"),
        ("a 6 on 2 dice", "which dice"),
        ("a 6 on 2d6+1", "adds to a total"),
        ("total 3 on 2 battle dice", "has a number"),
        ("total 9 on 101d6", "1 to 100"),
        ("total 9 on d999999999", "100 faces"),
        ("total 9 on 100d100", "too many cases"),
        ("a pair on " + "+".join(f"d{sides}" for sides in range(2, 40)), "too many cases"),
        ("6 of a kind on 5d6", "1 to 5"),
        ("a straight flush in 5", "one field"),
        ("a flush and a pair in 5", "same field"),
    ],
)
def test_what_cannot_be_answered_is_explained(game, question, words):
    with pytest.raises(pnp.InputError, match=words):
        odds(game, question)


def test_plain_dice_need_no_game(run):
    assert "41.67%" in run("odds", "total at least 8 on 2d6").stdout
    answer = json.loads(run("odds", "the-trenches", "total at least 8 on 2d6", "--json").stdout)
    assert (answer["fraction"], answer["totals"][5]) == ("5/12", {"total": 7, "chance": pytest.approx(1 / 6)})
    assert run("odds", "the-trenches").exit_code == 2


def test_a_lone_question_is_never_taken_for_a_game(run):
    assert "41.67%" in run("odds", "2d6>=8").stdout
    assert "[bad-question]" in run("odds", "three sixes").stderr


def test_a_bare_number_is_answered_with_its_field(write_spec):
    deck = write_spec("components: {c: {type: cards, product: {cost: [1..5], kind: [x, y]}}}")
    with pytest.raises(pnp.InputError, match="write `cost 2`"):
        odds(deck, "at least one 2 in 3")
