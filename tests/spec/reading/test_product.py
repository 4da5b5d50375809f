"""A deck as the product of lists."""

import pytest

import pnp
from pnp.spec.editing.saving import write_values

DECK = """
components:
  cards:
    type: cards
    product:
      rank: [{rank: A, count: 2}, 2..10, J, Q, K]
      suit: [{suit: hearts, colour: red}, spades]
      text: "{rank} of {suit}"
    items:
      joker: {count: 3}
      K spades: {count: 0}
"""


def test_there_is_an_item_for_each_way_to_choose(write_spec):
    game = pnp.load(write_spec(DECK))
    items = game.items("cards")
    assert (len(items), game.piece_count("cards")) == (13 * 2 + 1, 26 + 2 + 3 - 1)
    assert list(items)[:3] == ["A hearts", "A spades", "2 hearts"]
    assert items["10 hearts"].fields == {
        "rank": "10",
        "suit": "hearts",
        "colour": "red",
        "text": "{rank} of {suit}",
    }
    assert (items["K spades"].count, items["K spades"].fields["rank"]) == (0, "K")


def test_its_lists_and_counts_can_be_changed_and_saved(write_spec):
    game = pnp.load(path := write_spec(DECK))
    fewer = pnp.load(game, values={"components.cards.product.rank": "[K, 30..10:10, K]"})
    assert [(key, item.count) for key, item in fewer.items("cards").items() if "hearts" in key] == [
        ("K hearts", 2), ("30 hearts", 1), ("20 hearts", 1), ("10 hearts", 1),
    ]  # fmt: skip
    write_values(game, {("components", "cards", "items", "2 hearts", "count"): 5})
    assert pnp.load(path).piece_count("cards") == game.piece_count("cards") + 4


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("2..10", "1..999999999", 5, "50,000 items"),
        ("2..10", "1..30000", 4, "50,000 items"),
        ("{suit: hearts,", "{siut: hearts,", 6, "no `suit`"),
        ("count: 2", "count: two", 5, "`two`"),
        ('"{rank} of {suit}"', "[]", 7, "`text` is empty"),
        ("spades]", "hearts]", 4, "both be called `A hearts`"),
    ],
)
def test_a_fault_names_its_line(write_spec, old, new, line, words):
    with pytest.raises(pnp.InputError) as refusal:
        pnp.load(write_spec(DECK.replace(old, new)))
    (fault,) = refusal.value.findings
    assert fault.line == line and words in fault.message


def test_a_product_reads_ranges_as_a_repeat_does(write_spec):
    spec = write_spec("components: {c: {type: cards, product: {v: [0..10 by 5, 20..30:10, A..B]}}}")
    assert list(pnp.load(spec).items("c")) == ["0", "5", "10", "20", "30", "A", "B"]
