import re

import pytest

from tests.printed import PrintedByCommand

SPEC = """
rulebook: rules.md
supply: [a pencil]
components:
  ground: {type: tiles, items: {grass: {count: 60}}}
  deck: {type: cards, items: {ace: {count: 2}}}
"""


@pytest.fixture
def spec(write_spec):
    path = write_spec(SPEC)
    path.with_name("rules.md").write_text("Play.", encoding="utf-8")
    return path


def test_it_says_which_pages_go_on_what_and_what_to_supply(run, spec):
    printed = PrintedByCommand(run, spec)
    tiles, cards = (
        sorted({p["page"] for p in printed.pieces if p["component"] == name}) for name in ("ground", "deck")
    )
    for words in (
        "2 Rules Paper",
        f"{tiles[0]}–{tiles[-1]} Ground Paper, then mount",
        f"{cards[0]} Deck Card",
        "A pencil",
    ):
        assert words in printed.pages[0]


def test_the_ruler_is_true(run, spec):
    image = PrintedByCommand(run, spec).pixels(1, 10).convert("L").point(lambda value: value < 140)
    rows = (
        image.crop((0, y, image.width, y + 1)).tobytes() for y in range(image.height * 5 // 6, image.height)
    )
    ticks = [[match.start() for match in re.finditer(b"\1+", row)] for row in rows]
    millimetres = next(row for row in ticks if len(row) == 151)
    inches = next(row for row in reversed(ticks) if len(row) == 6 and abs(row[0] - millimetres[0]) < 2)
    assert millimetres[-1] - millimetres[0] == pytest.approx(1500, abs=2)
    assert inches[-1] - inches[0] == pytest.approx(1270, abs=2)


def test_instructions_that_do_not_fit_give_a_warning(run, write_spec):
    things = ", ".join(f"thing {n}" for n in range(200))
    path = write_spec(SPEC.replace("a pencil", things))
    path.with_name("rules.md").write_text("Play.", encoding="utf-8")
    assert "no room for all its instructions" in PrintedByCommand(run, path).result.stderr
