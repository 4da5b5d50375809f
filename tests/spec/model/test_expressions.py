"""The one form of `{braces}`: sums, filters and look-ups."""

import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.spec.model.expressions import BadExpression, evaluate, names_in
from pnp.spec.model.replacements import replacer
from pnp.spec.model.sequences import parse_grid, parse_repeat
from pnp.spec.model.values import BadValue

VALUES = {
    "title": "Café Guard",
    "power": "3",
    "cost": "1,5",
    "n": "2",
    "hit-points": "10",
    "Cost (gold)": "4",
    "HP/MP": "7 of 9",
    "blank": "",
    "star": "*",
    "rarity": "Rare",
}
LOOKUPS = {"tint": {"rare": "gold", "5": "five"}, "safe": {"otherwise": "grey"}}


def worked_out(expression, **values):
    return evaluate(expression, (VALUES | values).get, LOOKUPS)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("title|slug", "cafe-guard"),
        ("power+2", "5"),
        ("13-n", "11"),
        ("power - n*2", "-1"),
        ("-(power+n) * 2", "-10"),
        ("power/n", "1.5"),
        ("n/3", "0.67"),
        ("power%n", "1"),
        ("cost*2", "3"),
        ("hit-points-1", "9"),
        ("hit-points-power", "7"),
        ("Cost (gold)*10", "40"),
        ("HP/MP", "7 of 9"),
        ("HP/MP|upper", "7 OF 9"),
        ("title | upper | title", "Café Guard"),
        ("title|lower", "café guard"),
        ("(n+3)/2|round", "3"),
        ("power/n|down", "1"),
        ("n/3|up", "1"),
        ("power|signed", "+3"),
        ("n-2|signed", "0"),
        ("rarity|tint", "gold"),
        ("power+2|tint|upper", "FIVE"),
        ("title|safe", "grey"),
        ("blank+2", ""),
        ("blank|tint", ""),
    ],
)
def test_an_expression(expression, value):
    assert worked_out(expression) == value


@pytest.mark.parametrize(
    ("title", "slug"),
    [
        ("King’s  Guard, No. 2!", "kings-guard-no-2"),
        ("Łowca Straße", "lowca-strasse"),
        ("../..\\etc", "etc"),
        ("ガード 火", "ガード-火"),
        ("Йод", "йод"),
    ],
)
def test_a_slug_is_a_safe_file_name_in_any_script(title, slug):
    assert worked_out("title|slug", title=title) == slug


@pytest.mark.parametrize(
    ("title", "one"), [("d6", "a d6"), ("2d4", "2d4"), ("archer", "an archer"), ("", "")]
)
def test_a_thing_takes_its_article_unless_it_has_a_number(title, one):
    assert worked_out("title|a", title=title) == one


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("star+1", "`star` is `*`, which is not a number"),
        ("power/(n-2)", "divides by zero"),
        ("power+", "neither a name nor a sum"),
        ("(power", "neither a name nor a sum"),
        ("power**2", "neither a name nor a sum"),
        ("hit-pionts+1", "no value called `hit-pionts`"),
        ("1/2", "no value called"),
        ("title|slgu", "did you mean `slug`?"),
        ("title|tint", "has no `Café Guard`"),
        ("n*99999999*99999999", "15 digits"),
        ("n" + "+1" * 21, "20 signs"),
    ],
)
def test_a_fault_names_its_cause(expression, words):
    with pytest.raises(BadExpression, match=re.escape(words)):
        worked_out(expression)


SUMS = st.recursive(
    st.sampled_from([("power", Fraction(3)), ("hit-points", Fraction(10)), ("cost", Fraction(3, 2))]),
    lambda sums: st.builds(
        lambda a, b, sign: (
            f"({a[0]}{sign}{b[0]})",
            {"+": a[1] + b[1], "-": a[1] - b[1], "*": a[1] * b[1]}[sign],
        ),
        sums,
        sums,
        st.sampled_from("+-*"),
    ),
    max_leaves=5,
)


@given(SUMS)
def test_sums_are_exact_and_read_only_the_names_that_they_declare(case):
    expression, value = f"({case[0]})", case[1]
    declared = {name: text for name, text in VALUES.items() if name in names_in(expression)}
    assert float(evaluate(expression, declared.get, {})) == pytest.approx(value, abs=0.0051)


@given(st.text("n12+-*/%()| .", max_size=14))
def test_any_text_gives_a_value_or_a_message(expression):
    try:
        assert isinstance(worked_out(expression), str)
    except BadExpression as fault:
        assert fault.cause and fault.hint


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("3", "1 2 3"),
        ("0", ""),
        ("2..4", "2 3 4"),
        ("1..-1", "1 0 -1"),
        ("10..30 by 10", "10 20 30"),
        ("10..30:10", "10 20 30"),
        ("30...10 step 20", "30 10"),
        ("08..10", "08 09 10"),
        ("0..2", "0 1 2"),
        ("A..C", "A B C"),
        ("A, 2..3", "A 2 3"),
    ],
)
def test_the_values_of_a_repeat(text, values):
    assert parse_repeat(text) == tuple(values.split())


@pytest.mark.parametrize(
    ("parse", "text"),
    [
        (parse_repeat, "0..100"),
        (parse_repeat, "1..999999999"),
        (parse_grid, "51 x 50"),
        (parse_grid, "1 2\n" * 101),
    ],
)
def test_sequences_have_limits(parse, text):
    with pytest.raises(BadValue, match="the most is"):
        parse(text)


def test_replacements_take_whole_words_and_either_form_of_an_emoji():
    replace = replacer({"⚔️": ":sword:", "fire": ":flame:", "fire wall": ":wall:", "sword": "blade"})
    assert (
        replace("2⚔ ⚔️ fire fireball fire wall :sword:") == "2:sword: :sword: :flame: fireball :wall: :sword:"
    )


@pytest.mark.parametrize("text", ["3 x 2", "3X2", "3 by 2", "3*2"])
def test_the_shape_of_a_grid(text):
    assert parse_grid(text) == (("1", "2", "3"), ("4", "5", "6"))


@pytest.mark.parametrize(
    ("value", "entry"), [("1", "low"), ("2", "two"), ("3", "low"), ("4", "rest"), ("b", "early")]
)
def test_a_look_up_takes_ranges(value, entry):
    lookups = {"band": {"1..3": "low", "2": "two", "A..C": "early", "otherwise": "rest"}}
    assert evaluate("v|band", {"v": value}.get, lookups) == entry
