"""How long the studio takes to follow a save, in a real browser: `python benchmarks/studio.py`.

Each time runs from writing the file until every picture in the window shows the new version, or until the
first figures of the new verdict. It needs Chromium on the PATH.
"""

import itertools
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from deck_input import write_pictures, write_table
from playwright.sync_api import Page, sync_playwright

from pnp.files import bundled

SAVES = 5
_FRESH = itertools.count(10)
DECK_CARDS = 1000
PATIENCE_MS = 300_000
WINDOW = {"width": 1280, "height": 720}
VERDICT = "Number(document.querySelector('#verdict').dataset.taskId)"
IN_VIEW = """[...document.querySelectorAll('#design-view pnp-picture[data-digest]')].filter((picture) => {
    const { top, bottom } = picture.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
})"""
OLDEST_PICTURE = f"Math.min(...{IN_VIEW}.map((picture) => picture.dataset.revision))"
LOOKS = f"{IN_VIEW}.map((picture) => picture.dataset.digest)"
# A renamed card keeps its old picture until the new list of items comes, and then has none for a moment.
REDRAWN = f"{LOOKS}.length === looks.length && String({LOOKS}) !== String(looks)"


@contextmanager
def studio(page: Page, game: Path) -> Iterator[None]:
    words = [sys.executable, "-m", "pnp", "studio", str(game), "--port", "0", "--no-open"]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, encoding="utf-8"
    ) as process:
        try:
            assert process.stdout
            page.goto(process.stdout.readline().split()[-1])
            page.wait_for_selector("#verdict .headline:not(:has-text('Judging'))")
            yield
        finally:
            page.goto("about:blank")
            process.terminate()


def settle(page: Page) -> None:
    """Waits for the pictures of a view that has just been opened."""
    looks = None
    while looks != (looks := page.evaluate(LOOKS)) or not looks:
        page.wait_for_timeout(1000)


def report(page: Page, label: str, file: Path, old: str, new: str, probe: str = OLDEST_PICTURE) -> None:
    """Saves `file` with `old` replaced, and waits for `probe` to grow.

    `{}` in `new` is a number never used before, so that no save is answered from memory.
    """
    original, seconds = file.read_text(encoding="utf-8"), []
    settle(page)
    for _ in range(SAVES):
        text = original.replace(old, new.format(next(_FRESH)))
        page.wait_for_timeout(500)
        shown, looks = page.evaluate(probe), page.evaluate(LOOKS)
        started = time.perf_counter()
        file.write_text(text, encoding="utf-8")
        is_redrawn = "true" if probe == VERDICT else REDRAWN
        page.wait_for_function(f"([shown, looks]) => {probe} > shown && {is_redrawn}", arg=[shown, looks])
        seconds.append(time.perf_counter() - started)
    file.write_text(original, encoding="utf-8")
    times = f"median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s"
    print(f"{label:<50} {times} ({len(looks)} pictures in view)", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(viewport=WINDOW)
        page.set_default_timeout(PATIENCE_MS)

        spec = shutil.copytree(bundled("specs") / "tunnels-and-trenches", folder / "game") / "game.yaml"
        with studio(page, spec):
            report(page, "Tunnels and Trenches: the pieces redrawn", spec, "#1f5f8b", "#2255{}")
            report(
                page,
                "Tunnels and Trenches: the first estimate",
                spec,
                "turn_limit: 500",
                "turn_limit: 5{}",
                VERDICT,
            )
            page.click("#show-sheets")
            report(page, "Tunnels and Trenches: the sheets redrawn", spec, "#1f5f8b", "#2255{}")

        (deck := folder / "deck" / "deck.csv").parent.mkdir()
        write_pictures(deck.parent)
        write_table(deck, DECK_CARDS)
        with studio(page, deck):
            for view in ("pieces", "sheets"):
                page.click(f"#show-{view}")
                label = f"{DECK_CARDS:,} cards: the {view} redrawn"
                report(page, f"{label}, one card edited", deck, " 1,", " No {},")
                report(page, f"{label}, all edited", deck, ".,art", " {}.,art")


if __name__ == "__main__":
    main()
