"""How long the studio takes to follow a save, in a real browser: `python benchmarks/studio.py`.

Each time runs from writing the file to the frame after the change appears. It needs Chromium on the PATH.
"""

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
DECK_CARDS = 1000
PATIENCE_MS = 300_000
FIRST_PICTURE = "document.querySelector('{} [data-digest]')?.dataset.digest"
VERDICT = "document.querySelector('#verdict').dataset.ticket"


@contextmanager
def studio(page: Page, game: Path) -> Iterator[None]:
    words = [sys.executable, "-m", "pnp", "studio", str(game), "--port", "0", "--no-open"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            assert process.stdout
            page.goto(process.stdout.readline().split()[-1])
            page.wait_for_selector("#verdict .stamp:not(:has-text('Judging'))")
            yield
        finally:
            page.goto("about:blank")
            process.terminate()


def report(page: Page, label: str, file: Path, old: str, new: str, probe: str) -> None:
    """Saves `file` with `old` and `new` in turn, and waits each time for `probe` to give something else."""
    original, seconds = file.read_text(encoding="utf-8"), []
    assert old in original
    for text in [original.replace(old, new, 1), original] * SAVES:
        shown = page.wait_for_function(f"() => {probe}").json_value()
        page.wait_for_timeout(300)
        started = time.perf_counter()
        file.write_text(text, encoding="utf-8")
        page.wait_for_function(f"shown => ({probe} || shown) !== shown", arg=shown)
        seconds.append(time.perf_counter() - started)
    print(f"{label:<46} median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(PATIENCE_MS)
        piece, sheet = FIRST_PICTURE.format("#pieces"), FIRST_PICTURE.format("#sheets")

        spec = shutil.copytree(bundled("specs") / "tunnels-and-trenches", folder / "game") / "game.yaml"
        with studio(page, spec):
            report(page, "Tunnels and Trenches: a piece redrawn", spec, "#1f5f8b", "#225522", piece)
            report(page, "Tunnels and Trenches: the first estimate", spec, "hand: 3", "hand: 4", VERDICT)
            page.click("#show-sheets")
            report(page, "Tunnels and Trenches: a sheet redrawn", spec, "#1f5f8b", "#225522", sheet)

        (deck := folder / "deck" / "deck.csv").parent.mkdir()
        write_pictures(deck.parent)
        write_table(deck, DECK_CARDS)
        with studio(page, deck):
            report(page, f"{DECK_CARDS:,} cards: a card redrawn", deck, " 1,", " One,", piece)
            page.click("#show-sheets")
            report(page, f"{DECK_CARDS:,} cards: a sheet redrawn", deck, " 1,", " One,", sheet)


if __name__ == "__main__":
    main()
