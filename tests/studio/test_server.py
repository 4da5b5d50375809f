"""What the studio listens to, and what it refuses."""

import mimetypes
import signal
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

from pnp.studio import app, server
from tests.studio.client import DECK, refusal_codes


@pytest.fixture
def deck(tmp_path):
    (tmp_path / "deck.csv").write_text(DECK, encoding="utf-8")
    return tmp_path / "deck.csv"


def test_it_listens_on_loopback_and_answers_to_its_own_names(serve, deck):
    studio = serve(deck)
    assert studio.server.socket.getsockname()[0] == "127.0.0.1"
    for name in ("127.0.0.1", "localhost"):
        host = f"{name}:{studio.server.port}"
        assert studio.send("/games/0/discard", {}, {"Host": host, "Origin": f"http://{host}"})[0] == 200


def test_a_foreign_host_or_origin_is_refused_and_changes_nothing(serve, deck):
    studio = serve(deck)
    port, change = studio.server.port, {"component": "cards", "key": "Moth", "count": 9}
    strangers = [
        {"Host": f"elsewhere.example:{port}"},
        {"Host": f"localhost.elsewhere.example:{port}"},
        {"Host": f"localhost:{port + 1}"},
        {"Host": f"elsewhere.example:{port}", "Origin": f"http://elsewhere.example:{port}"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": f"http://127.0.0.1:{port + 1}"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ]
    for headers in strangers:
        assert studio.send("/games/0/design", None, headers)[0] == 403, headers
        assert studio.send("/games/0/count", change, headers)[0] == 403, headers
    assert studio.send("/", None, strangers[0])[0] == 403
    assert studio.send("/games/0/count", change, {"Content-Type": "text/plain"})[0] == 415
    assert studio.get("design")["pieces"] == 3
    assert studio.post("count", **change)["pieces"] == 10


def test_no_address_leads_to_another_file(serve, deck, tmp_path):
    (tmp_path / "private.txt").write_text("not for the page", encoding="utf-8")
    studio = serve(deck)
    private = (tmp_path / "private.txt").as_posix()
    names = ["../app.py", "..%2fapp.py", "%2e%2e/app.py", "..%5capp.py", private, "private.txt", "README.md"]
    for folder in ("", "/static", "/fonts", "/games/0/images"):
        for name in names:
            assert studio.send(f"{folder}/{name}")[0] in (308, 404), (folder, name)
    assert studio.post("pictures", wanted=dict.fromkeys(names, "")) == {"pictures": {}}
    assert studio.send("/games/1/design")[0] == 404
    assert not any(b"not for the page" in body or b"Flask" in body for body in studio.heard)
    assert studio.send("/fonts/FiraSans-Regular.ttf")[0] == 200


def test_a_layout_name_is_never_taken_for_a_file(serve, copy_game):
    spec = copy_game("the-trenches")
    (spec.parent / "walls.txt").write_text("walls=a2,a4,a6,a8", encoding="utf-8")
    studio = serve(spec)
    assert refusal_codes(studio.post("layout/choose", name="walls.txt")) == ["bad-request"]
    assert refusal_codes(studio.play("start", players=["person"], layout="walls.txt")) == ["bad-request"]


def test_a_malformed_request_is_refused(serve, deck):
    studio = serve(deck)
    for body in ([], {}, {"component": "cards", "key": "Moth", "count": "2"}):
        assert studio.send("/games/0/count", body)[0] == 400
    for count in (-1, 10**9):
        assert studio.post("count", component="cards", key="Moth", count=count)["refused"]
    assert studio.get("design")["pieces"] == 3


def test_a_huge_file_opened_as_a_replay_gets_a_clear_message(serve):
    answer = serve("the-trenches").play("open", name="film.json", text="x" * 13_000_000)
    assert "too large to be a replay" in answer["refused"][0]["message"]


def test_the_systems_own_media_types_are_not_trusted(monkeypatch):
    static = Path(app.__file__).with_name("static")
    samples = {file.suffix: file.relative_to(static).as_posix() for file in static.rglob("[!.]*.*")}
    mimetypes.init()
    for suffix in samples:
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    client = app.make_app(None).test_client()
    for name in samples.values():
        with client.get(f"/static/{name}") as response:
            assert response.status_code == 200 and response.mimetype != "text/plain", name


def test_a_busy_port_gets_a_clear_message(serve, deck, run):
    port = serve(deck).server.port
    result = run("studio", deck, "--port", port, "--no-open")
    assert result.exit_code == 2
    assert f"cannot listen on port {port}" in result.stderr and "--port" in result.stderr


def test_with_no_port_named_it_takes_a_free_one(serve, deck, monkeypatch):
    first = serve(deck)
    monkeypatch.setattr(server, "USUAL_PORT", first.server.port)
    with server.listen(first.game_list, None) as second:
        assert second.port != first.server.port


def test_a_bad_game_or_option_stops_it_at_once(deck, run):
    assert "game-not-found" in run("studio", "nothing-here", "--no-open").stderr
    assert "did you mean `Moth`?" in run("studio", deck, "--count", "Mothh=2", "--no-open").stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no way to send one process Ctrl-C")
def test_the_command_shows_the_design_without_numba_and_stops_cleanly():
    script = (
        "import signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler); "
        "sys.modules['numba'] = None; from pnp.cli.main import main; main()"
    )
    words = [sys.executable, "-c", script, "studio", "the-trenches", "--port", "0", "--no-open"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().split()[-1]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(f"{url}games/0/design") as response:
                assert b"Machine gun" in response.read()
        finally:
            process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode == 0


def test_only_the_games_own_files_can_be_read_or_saved(serve, write_spec, tmp_path):
    (outside := tmp_path / "cards.csv").write_text(DECK, encoding="utf-8")
    spec = write_spec("components: {cards: {type: cards, table: ../cards.csv}}")
    (unnamed := spec.with_name("notes.md")).write_text("private", encoding="utf-8")
    spec.write_bytes(
        before := b"\xef\xbb\xbf" + spec.read_bytes().replace(b"\r", b"").replace(b"\n", b"\r\n")
    )
    studio = serve(spec)
    (name,) = studio.get("status")["files"]
    for other in (str(outside), str(unnamed), "../cards.csv"):
        assert refusal_codes(studio.post("file", name=other)) == ["bad-request"]
        assert refusal_codes(studio.post("file/save", name=other, text="", version="")) == ["bad-request"]
    file = studio.post("file", name=name)
    studio.post("file/save", name=name, text=file["text"] + "# more\n", version=file["version"])
    assert spec.read_bytes() == before + b"# more\r\n"
