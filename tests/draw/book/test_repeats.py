import pytest

from pnp.draw.book.script import read_script
from pnp.jobs.load import load

DECK = "components: {deck: {type: cards, items: {moth: {cost: 2}, bat: {text: a|b}, owl: {count: 0}}}}"


def script_of(write_spec, text):
    return read_script(text, "rules.md", load(write_spec(DECK)), {})


def test_lines_are_repeated_for_each_item_that_is_printed(write_spec):
    text = "A\n{each deck}\n- {item.title|upper}{if item.cost} {item.cost+1}{end} {item.text}\n{end each}\nZ"
    script = script_of(write_spec, text)
    assert script.lines == ["A", "- MOTH 3 ", "- BAT a\\|b", "Z"]
    assert [place.line for place in script.places] == [1, 3, 3, 5] and not script.faults


@pytest.mark.parametrize(
    ("text", "line", "hint"),
    [
        ("{each deck}\n{item.title}", 1, "`{end each}`"),
        ("{each dek}\n{end each}", 1, "`deck`"),
        ("{each deck}\n{item.titel}\n{end each}", 2, "`item.title`"),
    ],
)
def test_a_mistake_gets_its_line_and_remedy(write_spec, text, line, hint):
    [fault] = script_of(write_spec, text).faults
    assert fault.line == line and hint in fault.hint
