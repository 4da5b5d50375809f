"""Holds a game to its targets under `odds`, which are exact and need no play."""

from collections.abc import Iterator, Sequence

from pnp.diagnostics import Finding
from pnp.playtest.measuring.measures import target_text
from pnp.playtest.measuring.number_words import chance_text
from pnp.playtest.odds.answer import answer
from pnp.playtest.validation.verdict import OddsReading
from pnp.spec.model.game import Game


def odds_readings(game: Game) -> tuple[OddsReading, ...]:
    return tuple(
        OddsReading(name, target, answer(game, target.ask, game.place("targets", "odds", name, "ask")))
        for name, target in game.targets.odds.items()
    )


def odds_findings(game: Game, readings: Sequence[OddsReading]) -> Iterator[Finding]:
    for reading in readings:
        odds, target = reading.odds, reading.target
        yield from odds.findings
        if reading.standing == "fail":
            yield game.place("targets", "odds", reading.name).finding(
                "warning" if target.advisory else "error",
                "odds-missed",
                f"the chance of {odds.question} is {chance_text(odds.chance)}, "
                f"and the target is {target_text(target, is_share=True)}",
                "change the dice or their faces; `pnp odds` tries a change"
                if odds.is_roll
                else f"change the counts of `{odds.component}`; `pnp tune` finds the smallest change",
                evidence=reading.to_json(),
            )
