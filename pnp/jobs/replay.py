"""Shows one game: any of a run, or one that was saved."""

import io
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pnp.diagnostics import SILENT, Place, Progress
from pnp.files import write_atomically
from pnp.games.family import art_of, has_board
from pnp.jobs.load import GameLike, as_game
from pnp.jobs.matches import MAX_GAMES, BotsLike, check_range, engine_of, match_of, tell_proved_errors
from pnp.jobs.print_options import print_options
from pnp.jobs.records import record_of, resumed
from pnp.spec.editing.saving import refuse_to_overwrite
from pnp.spec.maps.layout_terrain import laid_out
from pnp.spec.model.game import Game
from pnp.spec.model.layout import LayoutLike
from pnp.spec.model.values import Size

if TYPE_CHECKING:
    from pnp.play.record import Record
    from pnp.reports.story import ToldGame


@dataclass(frozen=True)
class Replay:
    """The result of `pnp replay`. `summary` says in a line which game this was and how it ended."""

    title: str
    summary: str
    story: "ToldGame" = field(repr=False)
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
    bots: BotsLike | None = None,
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
    game, layout = laid_out(game, layout)
    refuse_to_overwrite(game, save, pdf)
    paper_size = print_options(game, {"paper": paper} if paper else {})[0].paper if pdf else None

    from pnp.play.record import read_record
    from pnp.play.session import Session
    from pnp.reports.story import summary_line, tell

    engine = engine_of(game)
    with engine.explaining_waits(progress):
        if record is None:
            match = match_of(game, bots=bots, seed=seed, layout=layout, alternate=alternate, solo=solo)
            tell_proved_errors(game, progress)
            session = Session(match, number)
            session.play_out()
            saved = record_of(game, session)
        else:
            saved = read_record(Path(record))
            game, session = resumed(game, saved, Place(str(record)))
        result = Replay(game.title, summary_line(game, engine, saved), tell(session, full=full), saved)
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

    pages = storyboard(game, art_of(game) if has_board(game) else None, result.story, result.summary, paper)
    stream = io.BytesIO()
    write_pdf(pages, stream, title=game.title)
    write_atomically(path, stream.getvalue())
