"""Searches for the smallest change that makes a game meet its targets."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from pnp.diagnostics import SILENT, CheckError, Finding, PnpError, Progress
from pnp.jobs.load import GameLike, as_game, changed, load
from pnp.jobs.matches import (
    check_run,
    engine_of,
    long_run,
    playing_family,
    proved_errors,
    unsimulated,
    varied,
)
from pnp.spec.editing.changes import dotted
from pnp.spec.editing.saving import check_editable, write_values
from pnp.spec.model.engine_schema import Role
from pnp.spec.model.game import Game

if TYPE_CHECKING:
    from pnp.play.engine import Engine
    from pnp.playtest.experiments.tuning.result import Tuned
    from pnp.playtest.experiments.tuning.search_space import Candidate, Space


def tune(
    game: GameLike,
    *,
    players: int | None = None,
    vary: Mapping[str, Any] | None = None,
    lock: Sequence[str] = (),
    total: int | str | None = None,
    thorough: bool = False,
    write: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = SILENT,
) -> "Tuned":
    """`vary`, `lock` and `total` add to the spec's `tune` section.

    `write` saves the best version's counts and values in the spec, if `validate` finds it playable.
    """
    check_run(seed=seed, jobs=jobs)
    game = as_game(game, players)
    if total is not None:
        game = load(game, values={"tune.total": total})

    from pnp.playtest.experiments.exact_odds import has_odds_alone
    from pnp.playtest.experiments.tuning import odds_tuner

    if has_odds_alone(game):
        roles: Mapping[str, Role] = {deck: Role("cards") for deck in odds_tuner.asked_decks(game)}
    else:
        roles = playing_family(game).schema.roles_in(game)
    if write:
        check_editable(game)

    from pnp.playtest.experiments.tuning.limits import read_space

    space = read_space(game, roles, varied(game, vary or {}), [lock] if isinstance(lock, str) else lock)
    if has_odds_alone(game):
        tries = odds_tuner.THOROUGH_TRIES if thorough else odds_tuner.QUICK_TRIES
        result = odds_tuner.OddsTuner(game, space, partial(changed, game), progress).run(tries, seed)
        return _written(game, space, result) if write and result.ok else result

    from pnp.playtest.experiments.tuning.tuner import QUICK, THOROUGH, Tuner

    def realise(candidate: "Candidate | None") -> "tuple[Game, Engine]":
        version = game if candidate is None else _version(game, space, candidate)
        if errors := [*proved_errors(version), *_missed_odds(version)]:
            raise CheckError(*errors)
        return version, engine_of(version)

    with long_run("tune", jobs, scheduler, progress) as runner:
        result = Tuner(game, space, realise, THOROUGH if thorough else QUICK, seed, runner).run(
            _any_engine(game, space)
        )
        result = replace(result, findings=(*result.findings, *unsimulated(game)))
        return _written(game, space, result) if write and result.ok else result


def _version(game: Game, space: "Space", candidate: "Candidate") -> Game:
    return changed(game, {knob.path: value for knob, value in space.values(candidate).items()})


def _any_engine(game: Game, space: "Space") -> "Engine":
    """The game's own, or where it cannot be played as it is, that of a version at one end of the limits."""
    try:
        return engine_of(game)
    except CheckError:
        for point in (space.start, [len(knob.choices) for knob in space.knobs], [0] * len(space.knobs)):
            with suppress(PnpError):
                return engine_of(_version(game, space, space.nearest(point) or space.start))
        raise


def _missed_odds(game: Game) -> list[Finding]:
    from pnp.playtest.validation.odds_targets import odds_findings, odds_readings

    return [finding for finding in odds_findings(game, odds_readings(game)) if finding.severity == "error"]


def _written(game: Game, space: "Space", result: "Tuned") -> "Tuned":
    """Saves the whole mix, counts that came from `--count` too, or the file would hold an untested one."""
    chosen = {
        k.path: result.counts[k.name] if k.is_count else result.values[dotted(k.path)] for k in space.knobs
    }
    overridden = game.document.changes
    differing = (k.path for k in space.knobs if str(chosen[k.path]) != k.now or k.path in overridden)
    files = write_values(game, {path: chosen[path] for path in differing})
    unsaved = [
        game.place(*path).warning(
            "change-not-saved",
            f"the saved numbers were tuned with `{dotted(path)}` changed, and that change is not in the file",
            "make the same change there",
        )
        for path in overridden
        if path not in chosen and path[0] not in ("tune", "targets")
    ]
    return replace(result, written=True, saved_in=files, findings=(*result.findings, *unsaved))
