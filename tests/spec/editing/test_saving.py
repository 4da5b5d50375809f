import pytest

import pnp
from pnp.jobs.load import load_committed
from pnp.spec.editing.changes import REMOVED
from pnp.spec.editing.saving import write_values
from pnp.spec.editing.yaml_edits import with_yaml_value
from tests.tools import commit_everything

CURVE = ("components", "tunnel-tiles", "items", "curve", "count")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a: {n: 1, m: 2}  # why\n", "a: {n: 14, m: 2}  # why\n"),
        ("é: é\na:\n  n: '1' # why\n", "é: é\na:\n  n: 14 # why\n"),
        ("a: {m: 2}\n", "a: {n: 14, m: 2}\n"),
        ("a: {}\n", "a: {n: 14}\n"),
        ("a:\nb: 1\n", "a: {n: 14}\nb: 1\n"),
        (
            "a:\r\n  m: 2 # why\r\n\r\n# next\r\nb: 1\r\n",
            "a:\r\n  m: 2 # why\r\n  n: 14\r\n\r\n# next\r\nb: 1\r\n",
        ),
        ("a:\n\tm: 2\n", "a:\n\tm: 2\n\tn: 14\n"),
        ("a:\n  m: |\n    text\nb: 1\n", "a:\n  m: |\n    text\n  n: 14\nb: 1\n"),
        ("b: 1", "b: 1\na: {n: 14}"),
        ("b: &x 1\na: {n: *x}\n", "b: &x 1\na: {n: 14}\n"),
        ("b: &x {n: 1}\na: *x\n", "b: &x {n: 1}\na: {<<: *x, n: 14}\n"),
        ("a: {n: &x 1}\n", "a: {n: &x 14}\n"),
        ("a: {n: &x 1}\nb: *x\n", None),
    ],
)
def test_only_the_value_changes(before, after):
    assert with_yaml_value(before, ("a", "n"), "14") == after


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_keeps_its_encoding_and_line_ends(copy_game, encoding):
    path = copy_game("tunnels-and-trenches")
    text = path.read_text(encoding="utf-8").replace("\n", "\r\n")
    path.write_bytes(text.encode(encoding))
    game = pnp.load(path)
    old = f" curve: {{count: {game.items('tunnel-tiles')['curve'].count},"
    write_values(game, {CURVE: 99})
    assert path.read_bytes() == text.replace(old, " curve: {count: 99,").encode(encoding)


def test_an_edit_made_meanwhile_is_never_overwritten(copy_game):
    path = copy_game("tunnels-and-trenches")
    game = pnp.load(path)
    path.write_bytes(theirs := path.read_bytes() + b"# mine\n")
    with pytest.raises(pnp.InputError, match="edited meanwhile"):
        write_values(game, {CURVE: 99})
    assert path.read_bytes() == theirs


def test_counts_are_saved_into_a_csv(tmp_path):
    path = tmp_path / "deck.csv"
    path.write_bytes(b'Title;Text;Qty\r\nMoth;"a;\r\n""b""";2\r\n\r\nBat\r\nOwl; x ; 1 \r\n')
    counts = {("components", "cards", "items", key, "count"): 7 for key in ("Moth", "Bat", "Owl")}
    write_values(pnp.load(path), counts)
    assert path.read_bytes() == b'Title;Text;Qty\r\nMoth;"a;\r\n""b""";7\r\n\r\nBat;;7\r\nOwl; x ; 7 \r\n'


@pytest.mark.parametrize(
    ("before", "value", "after"),
    [
        ("a:\n  m: 1 # one\n  # two\n  n: 2 # gone\nb: 1\n", REMOVED, "a:\n  m: 1 # one\n  # two\nb: 1\n"),
        ("a:\r\n  n:\r\n    x: |\r\n      t\r\n  m: 1\r\n", REMOVED, "a:\r\n  m: 1\r\n"),
        ("a: {n: 1, m: 2}", REMOVED, "a: {m: 2}"),
        ("a: {m: 2, n: {x: 1}} # why", REMOVED, "a: {m: 2} # why"),
        ("a: {\n  m: 2, # one\n  n: 1, # gone\n}", REMOVED, "a: {\n  m: 2, # one\n}"),
        ("a:\n  n: 1\nb: 1\n", REMOVED, "a:\n  {}\nb: 1\n"),
        ("b: &x {n: 1, m: 2}\na: *x\n", REMOVED, None),
        ("a: {m: {}}", {"x": "1"}, "a: {m: {}, n: {x: 1}}"),
        ("a:\n  n: >-\n    old\n\nb: 1\n", "new: text", 'a:\n  n: "new: text"\n\nb: 1\n'),
        (
            "a:\n  n:\n    w:\n      - c2 # near\n      - c4 # mid\n      - a6 # far\n",
            {"w": ["b1", "c2", "a6", "e8"]},
            "a:\n  n:\n    w:\n      - b1\n      - c2 # near\n      - a6 # far\n      - e8\n",
        ),
        ("a:\n  n: [x, # one\n    y] # two\n", ["x", "z", "w"], "a:\n  n: [x, # one\n    z, w] # two\n"),
    ],
)
def test_entries_come_and_go_among_the_comments(before, value, after):
    assert with_yaml_value(before, ("a", "n"), value) == after


def test_rows_and_columns_come_and_go_in_a_csv(tmp_path):
    path, items = tmp_path / "deck.csv", ("components", "cards", "items")
    path.write_bytes(b'Title;Text;Qty\r\nMoth;"a\r\nb";2\r\nOwl;x;3\r\nBat\r\nTotal;;6')
    edits = {("Moth",): REMOVED, ("Bat", "cost"): "1;2", ("Fox",): {"title": "Fox", "count": 4}}
    write_values(pnp.load(path), {(*items, *inner): value for inner, value in edits.items()})
    assert path.read_bytes() == b'Title;Text;Qty;cost\r\nOwl;x;3;\r\nBat;;;"1;2"\r\nFox;;4;\r\nTotal;;8;'
    with pytest.raises(pnp.InputError, match="would be read as another"):
        write_values(pnp.load(path), {(*items, "Owl", "Copies"): "2"})


def test_a_table_with_no_count_column_gets_one(tmp_path):
    (path := tmp_path / "deck.csv").write_text("title,text\nMoth,a\nOwl,b\n", encoding="utf-8")
    write_values(pnp.load(path), {("components", "cards", "items", "Moth", "count"): 2})
    assert path.read_text(encoding="utf-8") == "title,text,count\nMoth,a,2\nOwl,b,\n"


def test_the_last_commit_loads_beside_the_working_file(copy_game):
    path = copy_game("tunnels-and-trenches")
    with pytest.raises(pnp.InputError, match="no last git commit"):
        load_committed(pnp.load(path))
    commit_everything(path.parent)
    before = pnp.load(path)
    write_values(before, {CURVE: 99})
    assert pnp.load(path).document.get(CURVE) == "99"
    assert load_committed(pnp.load(path)).document.data == before.document.data


def test_a_tables_total_follows_its_counts(tmp_path):
    (path := tmp_path / "deck.csv").write_text("title,count\nMoth,2\nBee,\nTotal,3\n", encoding="utf-8")
    write_values(pnp.load(path), {("components", "cards", "items", "Moth", "count"): 7})
    assert path.read_text(encoding="utf-8") == "title,count\nMoth,7\nBee,\nTotal,8\n"


def test_a_ragged_table_that_a_new_count_would_change_is_left_alone(tmp_path):
    (path := tmp_path / "deck.csv").write_bytes(content := b'B;=" "\n;!;count\nno""&""" ;\t\nB;!')
    with pytest.raises(pnp.InputError, match="would be read differently"):
        write_values(pnp.load(path), {("components", "cards", "items", "!", "count"): 3})
    assert path.read_bytes() == content


def saved_list(write_spec, name, text, edits, more=""):
    spec = write_spec(f"components: {{c: {{type: cards, table: {name}{more}}}}}")
    spec.with_name(name).write_bytes(text.encode())
    write_values(pnp.load(spec), {("components", "c", "items", *path): new for path, new in edits.items()})
    return spec.with_name(name).read_bytes().decode()


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (
            "c.yaml",
            "# Mine\n- title: Moth\n  Qty: 2  # few\n- {title: Bee}\n",
            "# Mine\n- title: Moth\n  Qty: 5  # few\n- {Qty: 7, title: Bee}\n",
        ),
        (
            "c.yaml",
            "Moth:\n  cost: 1\nBee: {cost: 2}\n",
            "Moth:\n  cost: 1\n  count: 5\nBee: {count: 7, cost: 2}\n",
        ),
        (
            "c.json",
            '[{"text":"\\ud83d\\udd25","name":"Moth","count":"2"},{"name":"Bee","count":1}]',
            '[{"text":"\\ud83d\\udd25","name":"Moth","count":"5"},{"name":"Bee","count":7}]',
        ),
        (
            "c.json",
            '{"deck": [{\r\n  "name": "Moth"\r\n}, {"name": "Bee"}]}',
            '{"deck": [{\r\n  "name": "Moth",\r\n  "count": 5\r\n}, {"name": "Bee", "count": 7}]}',
        ),
    ],
)
def test_counts_are_saved_into_a_list_as_it_was_typed(write_spec, name, before, after):
    assert saved_list(write_spec, name, before, {("Moth", "count"): 5, ("Bee", "count"): 7}) == after


def test_a_renamed_key_of_a_list_keeps_its_name(write_spec):
    text = saved_list(
        write_spec, "c.yaml", "- {title: Moth, N: 2}", {("Moth", "count"): 5}, ", headers: {N: count}"
    )
    assert text == "- {title: Moth, N: 5}"


@pytest.mark.parametrize(
    ("text", "field"),
    [
        ("- {title: Moth, stats: {hp: 2}}", "stats hp"),
        ("- {title: Moth, tags: [a, b]}", "tags"),
        ("- {title: Moth, cost: &c 2}\n- {title: Bee, cost: *c}", "cost"),
        ("- {}\n- {title: Moth, cost: 2}", "cost"),
    ],
)
def test_a_change_that_a_list_has_no_plain_place_for_is_spelt_out(write_spec, text, field):
    with pytest.raises(pnp.InputError) as refusal:
        saved_list(write_spec, "c.yaml", text, {("Moth", field): 5})
    (finding,) = refusal.value.findings
    assert finding.code == "cannot-edit" and finding.hint.endswith(f"set `Moth.{field}` to 5")
