"""Shows one game: any of a run, or one that was saved."""

import io
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pnp.diagnostics import SILENT, Place, Progress, counted
from pnp.files import write_atomically
from pnp.jobs.load import GameLike, as_game
from pnp.jobs.matches import MAX_GAMES, BotsLike, check_range, match_of, playing_family
from pnp.jobs.print_options import print_options
from pnp.jobs.records import record_of, resumed
from pnp.spec.editing.saving import refuse_to_overwrite
from pnp.spec.model.game import Game
from pnp.spec.model.layout import LayoutLike
from pnp.spec.model.values import Size

if TYPE_CHECKING:
    from pnp.play.record import Record
    from pnp.reports.story import Story


@dataclass(frozen=True)
class Replay:
    """`summary` says in a line which game this was and how it ended."""

    title: str
    summary: str
    story: "Story" = field(repr=False)
    record: "Record" = field(repr=False)

    def to_json(self) -> dict[str, Any]:
        return {
            "title": self.title,
            "summary": self.summary,
            "story": [{"heading": e.heading, "side": e.side, "text": e.text} for e in self.story.events],
            "left_out": self.story.left_out,
            "record": self.record.to_json(),
        }


def replay(
    game: GameLike,
    *,
    players: int | None = None,
    number: int = 1,
    bots: BotsLike = "greedy",
    seed: int = 0,
    layout: LayoutLike | None = None,
    alternate: bool = False,
    solo: bool = False,
    record: str | Path | None = None,
    full: bool = False,
    save: str | Path | None = None,
    pdf: str | Path | None = None,
    paper: str | None = None,
    progress: Progress = SILENT,
) -> Replay:
    """Game `number` of the run that `simulate` plays with the same options, or else the one in `record`.

    A long game is cut to its turning points unless `full`. `save` gets a record, and `pdf` a storyboard.
    """
    check_range("number", number, 1, MAX_GAMES)
    game = as_game(game, players)
    refuse_to_overwrite(game, save, pdf)
    paper_size = print_options(game, {"paper": paper} if paper else {})[0].paper if pdf else None

    from pnp.play.compiled.compiling import announcing_compilation
    from pnp.play.record import read_record
    from pnp.play.session import Session
    from pnp.reports.story import tell

    with announcing_compilation(progress):
        if record is None:
            match = match_of(game, bots=bots, seed=seed, layout=layout, alternate=alternate, solo=solo)
            session = Session(match, number)
            session.play_out()
            saved = record_of(game, session)
        else:
            saved = read_record(Path(record))
            game, session = resumed(game, saved, Place(str(record)))
        result = Replay(game.title, _summary(game, saved), tell(session, full=full), saved)
    if pdf and paper_size:
        _write_storyboard(game, result, paper_size, Path(pdf))
    if save is not None:
        write_atomically(Path(save), (json.dumps(saved.to_json(), indent=1) + "\n").encode())
    return result


def game_of_record(record: str | Path) -> str:
    """The GAME that a record was saved from."""
    from pnp.play.record import read_record

    return read_record(Path(record)).game


def _write_storyboard(game: Game, result: Replay, paper: Size, path: Path) -> None:
    from pnp.export.pdf.document import write_pdf
    from pnp.reports.storyboard import storyboard

    pages = storyboard(game, playing_family(game).art(game), result.story, result.summary, paper)
    stream = io.BytesIO()
    write_pdf(pages, stream, title=game.title)
    write_atomically(path, stream.getvalue())


def _summary(game: Game, record: "Record") -> str:
    sides = playing_family(game).schema.sides
    titles = {side: game.side_title(side) for side in sides}
    seats = [f"{player} as {titles[side]}" for player, side in zip(record.players, sides, strict=True)]
    who = f"{seats[0]}, alone" if record.solo else " against ".join(seats)
    if not (ending := record.ending):
        result = "Unfinished"
    elif ending.winner:
        verb = "crosses" if record.solo else "wins"
        result = f"{titles[ending.winner]} {verb} in {counted(ending.turns, 'turn')}"
    else:
        result = f"{'No crossing' if record.solo else 'A draw'} after {counted(ending.turns, 'turn')}"
    return f"Game {record.number} of seed {record.seed}: {who}. {result}."
