"""Holds the printed set against play: an army for each side, and nothing printed that play ignores."""

from collections.abc import Iterator

from pnp.diagnostics import Finding, counted
from pnp.games.skirmish.armies import ROLE, SIDES, UNITS
from pnp.games.unread_figures import not_simulated, unread_figures
from pnp.spec.model.game import Game

CARDS, BOMBS, MARKERS, WALLS = "unit-cards", "bombs", "turn-markers", "walls"
DECOY = "X"


def marker_names(turns_per_round: int) -> list[str]:
    return [*map(str, range(1, turns_per_round + 1)), DECOY]


def one_army_faults(game: Game) -> Iterator[Finding]:
    if game.sides_of(UNITS) == (None,):
        yield game.place("components", UNITS, "per_side").error(
            "bad-value",
            f"`{UNITS}` is printed once, and each of the two sides needs an army",
            "write `per_side: true`; `only_for: north` on a unit gives it to one side",
        )


def unplayed(game: Game, turns_per_round: int, walls: int) -> Iterator[Finding]:
    """Warns of each figure and each count that makes no difference to a simulated game."""
    models = {key: ROLE.items[ROLE.kind_of(key, item.fields)] for key, item in game.items(UNITS).items()}
    yield from unread_figures(game, UNITS, models)
    for component in (CARDS, BOMBS, MARKERS, WALLS):
        if component in game.components and game.item_owner(component) != UNITS:
            yield from unread_figures(game, component)
    markers = len(SIDES) * len(marker_names(turns_per_round))
    uses = (
        (BOMBS, "bomb", len(SIDES), "a side has one bomb: print one for each"),
        (MARKERS, "turn marker", markers, "`rules.turns_per_round` sets the markers in play, with one decoy"),
        (WALLS, "wall", walls, "`walls_per_side` and `walls_per_row`, under `rules`, set the walls in play"),
    )
    for component, noun, used, hint in uses:
        if component not in game.components:
            continue
        # Too few is for the proofs to say, unless that count is what a command is trying out.
        printed, items = game.piece_count(component), game.items(component)
        tried = [p for p in game.document.changes if p[:2] == ("components", component) and p[-1] == "count"]
        if printed > used or (printed < used and tried):
            commonest = max(items, key=lambda key: items[key].count)
            yield not_simulated(
                game.place(*tried[0]) if tried else game.item_place(component, commonest, "count"),
                f"the set has {counted(printed, noun)}, and the bots play with {used}",
                hint,
                f"the bots play with {counted(used, noun)}, not {printed}",
                component=component,
                printed=printed,
                played=used,
            )
