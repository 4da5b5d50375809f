import pytest
from PIL import Image

from tests.printed import PrintedByCommand

SPEC = """
rulebook: rules.md
credit: "*Not* <b>bold</b> | [x](y)"
components:
  coins: {type: tokens, items: {gold: {count: 3}, tin: {count: 4}}}
"""


@pytest.fixture
def with_rules(write_spec):
    def write(markdown):
        path = write_spec(SPEC)
        path.with_name("rules.md").write_bytes(markdown.encode())
        return path

    return write


@pytest.fixture
def typeset(run, with_rules):
    return lambda markdown, *options: PrintedByCommand(
        run, with_rules(markdown), "--only", "rulebook", *options
    )


def test_every_kind_of_block_keeps_its_words(typeset):
    text = typeset(
        "\ufeff# {title}\r\n\r\n## Aim\r\n\r\nWin **big** <dmg> x<y :heart: :nosuch: [here](http://a.b/c)\r\n\r\n"
        "7. seven\r\n7. eight\r\n   - inner\r\n\r\n> quoted\r\n\r\n---\r\n\r\n"
        "| Coin | Count |\r\n|--|--:|\r\n| Gold | {coins.gold.count} |\r\n\r\n"
        "```\r\n{raw}\r\n```\r\n\\{kept} `{too}`"
    ).words
    for words in (
        "TEST",
        "AIM",
        "Win big <dmg> x<y",
        ":nosuch:",
        "here (http://a.b/c)",
        "7. seven",
        "8. eight",
    ):
        assert words in text
    for words in ("inner", "quoted", "Gold 3", "{raw}", "{kept} {too}"):
        assert words in text
    assert ":heart:" not in text


def test_values_follow_the_spec_and_stay_text(typeset):
    text = typeset(
        "{coins.count} coins, {coins.tin.count} tin. {credit}\n\n{components}", "--count", "tin=9"
    ).words
    assert "12 coins, 9 tin. *Not* <b>bold</b> | [x](y)" in text
    assert "×12" in text and "tin ×9" in text


def test_conditions_choose_text_without_parting_a_list(typeset):
    rules = (
        "1. one\n{if coins.gold.count > 9}\n1. rich\n{if credit}\n1. nested\n{end}\n{else}\n"
        "1. poor\n{end}\n1. last{if subtitle} never{end}."
    )
    assert "1. one 2. poor 3. last." in typeset(rules).words
    assert "2. rich 3. nested 4. last." in typeset(rules, "--count", "gold=10").words


def test_all_mistakes_are_reported_at_once_with_their_lines(run, with_rules, tmp_path):
    spec = with_rules(
        "{if subtitle}\nhidden {coins.gold.cuont}\n{end}\n\n![a](piece:coins.gold)\n"
        "![b](piece:coins.glod)\n\n"
        "![c](lost.png)\n\n{else}\n\n![d](figure:map)\n\nSee {components}.\n\n{if a >> b}\n"
    )
    result = run("build", spec)
    assert result.exit_code == 2 and not list(tmp_path.rglob("*.pdf"))
    for line, words in (
        (2, "no value `coins.gold.cuont`"),
        (6, "no piece `coins.glod`"),
        (8, "lost.png"),
        (10, "has no `{if}`"),
        (12, "no figure `map`"),
        (14, "inside other text"),
        (16, "not a condition"),
        (16, "never closed"),
    ):
        assert any(f"rules.md:{line}:" in each and words in each for each in result.stderr.splitlines()), (
            words
        )
    assert "did you mean `coins.gold.count`?" in result.stderr


@pytest.mark.parametrize(
    ("markdown", "status", "code"),
    [
        ("\n", 2, "bad-rulebook"),
        ("> " * 30 + "deep", 2, "bad-rulebook"),
        ("*a **b " * 400 + "c" + "** d*" * 400, 2, "bad-rulebook"),
        ("|a" * 40 + "|\n" + "|-" * 40, 2, "bad-rulebook"),
        ("![](piece:coins)" * 40, 2, "bad-rulebook"),
        ("![][a]\n\n[a]: <data:image/png;base64,AAAA>", 2, "bad-rulebook"),
        ("fine\n\n龍", 1, "missing-glyph"),
    ],
    ids=["empty", "quotes", "emphasis", "table", "figures", "embedded", "glyph"],
)
def test_rules_that_cannot_be_printed_are_refused(run, with_rules, markdown, status, code):
    result = run("build", with_rules(markdown))
    assert result.exit_code == status and code in result.stderr


def test_a_missing_rulebook_points_at_the_spec(run, write_spec):
    result = run("build", write_spec(SPEC))
    assert result.exit_code == 2 and "game.yaml:1:" in result.stderr


def test_a_picture_is_printed_over_its_caption(run, with_rules):
    spec = with_rules("![A dark night](night%20sky.png)")
    Image.new("L", (900, 300)).save(spec.with_name("night sky.png"))
    printed = PrintedByCommand(run, spec, "--only", "rulebook")
    assert "A dark night" in printed.words
    assert printed.pixels(1, 1).convert("L").histogram()[0] > 80 * 25


def test_long_rules_lose_nothing_and_strand_no_heading(typeset):
    sections = (f"## Part{n}x\n\n" + " ".join(f"w{n}x{k}" for k in range(5 + n * 37 % 60)) for n in range(40))
    pages = typeset("\n\n".join(sections), "--paper", "120x150mm").pages
    assert len(pages) > 5
    for n in range(40):
        assert any(f"PART{n}X w{n}x0 " in page for page in pages)
    assert sum(word.startswith("w") for page in pages for word in page.split()) == sum(
        5 + n * 37 % 60 for n in range(40)
    )


def test_a_table_row_taller_than_the_page_runs_on(typeset):
    printed = typeset("| a | b |\n|-|-|\n| x | " + "word " * 900 + "|", "--paper", "120x150mm")
    assert len(printed.pages) > 1 and printed.words.count("word") == 900


def test_a_short_table_stays_with_its_header(typeset):
    table = "| head | b |\n|-|-|\n" + "| cell | x |\n" * 7
    printed = typeset("Words.\n\n" * 15 + table, "--paper", "120x150mm")
    assert sum("cell" in page for page in printed.pages) == 1


def test_the_games_own_icons_work_and_a_misspelt_one_is_pointed_out(run, with_rules):
    spec = with_rules("Pay :Mana_2:.\n\nDraw a :swrod:.")
    spec.with_name("icons").mkdir()
    Image.new("RGB", (90, 90), "red").save(spec.with_name("icons") / "mana_2.png")
    printed = PrintedByCommand(run, spec, "--only", "rulebook")
    assert "Mana" not in printed.words
    assert (255, 0, 0) in {colour for _, colour in printed.pixels(1, 3).convert("RGB").getcolors(10**6)}
    assert "rules.md:3: warning" in printed.result.stderr and "`:sword:`?" in printed.result.stderr


@pytest.mark.parametrize(
    "code", ["```one line```", "````\n```\n{raw}\n````", "~~~\n```\n{raw}\n~~~", "> ```\n> {raw}\n> ```"]
)
def test_values_are_filled_in_again_after_any_block_of_code(typeset, code):
    assert "7 coins" in typeset(code + "\n\n{coins.count} coins").words


def test_a_value_that_starts_with_a_number_makes_no_list(typeset):
    assert "1914) War" in typeset("{subtitle}", "--set", "subtitle=1914) War").words


def test_a_word_in_brackets_defines_a_link_only_with_an_address(typeset):
    text = typeset("[Action]: Move\n[Action]: Rest.\n\n[shop]: http://a.example\n\nSee the [shop].").words
    assert "[Action]: Move [Action]: Rest." in text and "See the shop (http://a.example)." in text


def test_a_links_address_is_printed_once_and_as_typed(typeset):
    text = typeset("[shop](http://bücher.example/ä) [http://a.example](http://a.example)").words
    assert "shop (http://bücher.example/ä)" in text and text.count("a.example") == 1


@pytest.mark.parametrize(
    ("markdown", "line"),
    [
        ("| a |\n|-|\n| 1 |\n| 2 | lost |", 4),
        ("Look.\n\n![Night](night sky.png)", 3),
        ("> | a | b |\n> |-|-|\n> | 1 \\| 2 | 3 | |\n> 4 | 5", None),
    ],
)
def test_what_markdown_would_silently_lose_gets_a_warning(typeset, markdown, line):
    warnings = [each for each in typeset(markdown).result.stderr.splitlines() if "[bad-rulebook]" in each]
    assert [f"rules.md:{line}: warning" in each for each in warnings] == [True] * bool(line)


def test_tags_change_words_as_on_a_card(typeset):
    printed = typeset("**[#ff0000][30pt]Hot[/30pt][/#ff0000]** [1] 2 * 3 a\\\\b \\*c\\*")
    assert "Hot [1] 2 * 3 a\\b *c*" in printed.words
    assert (255, 0, 0) in {colour for _, colour in printed.pixels(1).getcolors(10**6)}


def test_a_condition_may_compare_two_values(typeset):
    rules = "Coins.{if coins.tin.count-1 = coins.gold.count} Even.{end}"
    rules += "{if coins.count = coins.tin.count} Odd.{end}"
    words = typeset(rules).words
    assert "Even." in words and "Odd." not in words
