"""A saved game: its dice and its actions, which replay whatever becomes of the bots that chose them."""

import json
from pathlib import Path
from typing import Any, Final, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue, ValidationError

from pnp.diagnostics import InputError, Place
from pnp.play.session import Session
from pnp.spec.model.engine_schema import MAX_SEATS
from pnp.spec.reading.text_files import MB, read_text, without_fence

FORMAT: Final = 1
_MAX_BYTES = 10 * MB


class Ending(BaseModel):
    """How a saved game ended.

    `winner` is the side that won alone. `shared_by` lists the sides of a shared win.
    """

    model_config = ConfigDict(frozen=True)

    winner: str | None
    reason: str
    turns: int
    shared_by: tuple[str, ...] = ()


class Record(BaseModel):
    """One saved game.

    `game` is where the spec was. `rules` and `components` are what it then said about play. `seed` and
    `number` fix the dice. `players` are in seat order. `ending` is None for an unfinished game.
    """

    model_config = ConfigDict(frozen=True)

    format: Literal[1]
    game: str
    seed: int = Field(ge=0, lt=2**63)
    number: int = Field(ge=1, lt=2**63)
    players: tuple[str, ...] = Field(min_length=1, max_length=MAX_SEATS)
    solo: bool
    layout: str | None
    ending: Ending | None
    actions: tuple[str, ...]
    rules: dict[str, JsonValue]
    components: dict[str, JsonValue]

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


def ending_of(session: Session) -> Ending | None:
    if not (outcome := session.outcome):
        return None
    sides = tuple(session.engine.sides[seat] for seat in outcome.winners)
    return Ending(
        winner=sides[0] if len(sides) == 1 else None,
        reason=session.engine.reasons[outcome.reason].key,
        turns=outcome.turns,
        shared_by=sides if len(sides) > 1 else (),
    )


def action_words(session: Session) -> tuple[str, ...]:
    return tuple(before.describe(action).words for before, action in session.steps)


def read_record(path: Path, hint: str = "give a file that `pnp replay --save` wrote") -> Record:
    """`hint` is the remedy for a file that is no record."""
    place = Place(str(path))
    try:
        document = json.loads(without_fence(read_text(path, _MAX_BYTES).text))
    except (ValueError, RecursionError) as error:
        line = Place(str(path), getattr(error, "lineno", None))
        raise InputError(line.error("bad-record", "this is not a saved game: it is not JSON", hint)) from None
    version = document.get("format") if isinstance(document, dict) else None
    if isinstance(version, int) and version > FORMAT:
        message = f"this game was saved in format {version}, and this pnp reads format {FORMAT}"
        raise InputError(place.error("bad-record", message, "install a newer pnp"))
    try:
        return Record.model_validate(document)
    except ValidationError as error:
        fault = error.errors()[0]
        where = f"`{fault['loc'][0]}`: " if fault["loc"] else ""
        message = f"this is not a saved game: {where}{fault['msg'].lower()}"
        raise InputError(place.error("bad-record", message, hint)) from None


def follow(session: Session, record: Record, place: Place) -> None:
    """Plays the record's actions in a new session."""
    hint = "the file has been edited or damaged: save the game again"
    if rules_file := record.rules.get("file"):
        hint = f"a saved game keeps no copy of {rules_file}: if that has changed since, put the old one back"
    for number, words in enumerate(record.actions, 1):
        legal = session.legal_actions()
        action = next((a for a in legal if session.state.describe(a).words == words), None)
        if action is None:
            raise InputError(place.error("bad-record", f"action {number}, `{words}`, is not legal", hint))
        session.play(action)
    if ending_of(session) != record.ending:
        raise InputError(place.error("bad-record", "the actions do not lead to the saved ending", hint))
