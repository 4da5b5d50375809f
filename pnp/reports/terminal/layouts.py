"""The layouts that a search found, beside the game as it is."""

from pnp.diagnostics import counted
from pnp.playtest.experiments.tuning.layout_search import FoundLayouts
from pnp.reports.terminal.lines import LEGEND, Heading, Lines, quoted, sentences, table
from pnp.reports.terminal.tuning import target_rows
from pnp.reports.verdict_text import games_sentence


def layouts_lines(title: str, result: FoundLayouts) -> Lines:
    good = sum(not found.worries for found in result.layouts)
    headline = f"{counted(good, 'layout')} that {'meets' if good == 1 else 'meet'} the targets"
    headline = headline if good else "no layout found meets the targets; this is only the nearest"
    yield Heading(f"{title}: {headline} ({result.tried:,} tried)\n")
    names = [f"layout {number}" for number in range(1, len(result.layouts) + 1)]
    readings = [[r for r in found.readings if r.target] for found in (result.start, *result.layouts)]
    yield from table([["", *(f"{name}  " for name in ("now", *names)), "target"], *target_rows(readings)])
    games = games_sentence(result.layouts[0].readings)
    yield from sentences([f"Each was judged as `pnp validate` would, on a fresh seed. {games}", LEGEND])
    for name, found in zip(names, result.layouts, strict=True):
        yield f"\n{name}" + f": misses on {'; '.join(found.worries)}" * bool(found.worries)
        yield from (f"    {line}" for line in found.picture.splitlines())
        yield f"  --layout {quoted(str(found.layout))}"
