"""Finds the pieces and the actions that are not worth having."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from pnp.diagnostics import Finding, counted
from pnp.playtest.measuring.number_words import share_text
from pnp.playtest.validation.verdict import Duel, clear_edge
from pnp.spec.model.game import Game

if TYPE_CHECKING:
    from pnp.play.engine import Engine, PieceUse
    from pnp.play.tally import Tally

BULK_SHARE = 1 / 6
"""A rarer piece that nobody wants is a poor draw, which a game may well have."""


def bulky_pieces(engine: "Engine", tally: "Tally") -> list["PieceUse"]:
    """The kinds that there are enough of to be dead weight."""
    return [use for use in engine.piece_uses(tally.counters) if use.share > BULK_SHARE]


def dead_weight_findings(game: Game, engine: "Engine", bot: str, tally: "Tally") -> Iterator[Finding]:
    for use in bulky_pieces(engine, tally):
        if use.thrown_away > use.used:
            drawn, used, lost = (count / tally.games for count in (use.drawn, use.used, use.thrown_away))
            gist = f"`{use.item}` is dead weight"
            yield game.item_place(use.component, use.item, "count").finding(
                "warning",
                "dead-weight",
                f"{gist}: it is {use.share:.0%} of `{use.component}`, and a `{bot}` game draws {drawn:.1f}, "
                f"uses {used:.1f} and throws away {lost:.1f}",
                f"keep it to {int(game.piece_count(use.component) * BULK_SHARE)} or fewer, "
                "or make it worth using",
                basis="estimated",
                evidence={
                    "component": use.component,
                    "item": use.item,
                    "bot": bot,
                    "share": use.share,
                    "drawn": drawn,
                    "used": used,
                    "thrown_away": lost,
                },
                gist=gist,
            )


def restraint_findings(duels: Sequence[Duel], strongest: str) -> Iterator[Finding]:
    """A habit is a fault only if the usual bot clearly fails to beat it, and the strongest agrees."""
    opinions = {duel.restraint: duel for duel in duels if duel.bot == strongest}
    for restraint, duel in {duel.restraint: duel for duel in reversed(duels)}.items():
        opinion = opinions.get(restraint)
        if not (restraint and duel.estimate and duel.standing == "fail" and opinion and opinion.estimate):
            continue
        if opinion.estimate.value >= (clear_edge(opinion.fair_share).min or 0):
            continue
        figures = (
            f"against a bot that {restraint.habit}, `{duel.bot}` wins only {share_text(duel.estimate)} "
            "of decided games"
        )
        if opinion is not duel:
            figures += f", and `{strongest}` {opinion.estimate.value:.0%} of {opinion.games:,}"
        if duel.mirror_turns is not None:
            figures += f"; such bots finish in {counted(round(duel.mirror_turns), 'turn')}"
        place, evidence = restraint.place, duel.to_json() | {"strongest": opinion.to_json()}
        if restraint.kind == "component":
            gist = f"a bot that {restraint.habit} does as well"
            message = f"a piece hardly matters: {figures}"
            yield place.finding(
                "note",
                "hardly-matters",
                message,
                restraint.hint,
                basis="estimated",
                evidence=evidence,
                gist=gist,
            )
        else:
            gist = "nothing tried beats a simple strategy"
            yield place.finding(
                "warning",
                "dominant-strategy",
                f"{gist}: {figures}",
                restraint.hint,
                basis="estimated",
                evidence=evidence,
                gist=gist,
            )
