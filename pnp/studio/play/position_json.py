"""A View, its choices and its story as JSON. The caller decides whose they are."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from pnp.play.views import Choice, Event, Pick, View
from pnp.spec.model.scene import Square, parse_square
from pnp.spec.model.values import BadValue
from pnp.studio.findings_json import Json
from pnp.studio.pictures.game_pictures import GamePictures

_SQUARE, _HELD = "square:", "held:"


def pick_name(pick: Pick) -> str:
    return f"{_SQUARE if isinstance(pick, Square) else _HELD}{pick}"


def read_pick(name: str) -> Pick:
    try:
        return (
            parse_square(name.removeprefix(_SQUARE)) if name.startswith(_SQUARE) else name.removeprefix(_HELD)
        )
    except BadValue:
        return name


def position_json(
    pictures: GamePictures, view: View, story: Sequence[Event], latest: Sequence[Event]
) -> Json:
    """The `latest` events are the story's last. They are pointed out on the board, and their dice shown."""
    cues = next((event.scene.cues for event in reversed(latest) if event.scene), ())
    scene = replace(view.scene, cues=(*cues, *view.scene.cues))
    thrown = next((event for event in reversed(latest) if event.rolls and not view.rolls), None)
    rolls = thrown.rolls if thrown else view.rolls
    return {
        "title": pictures.game.title,
        "goal": view.goal or pictures.game.subtitle,
        "sides": pictures.sides(),
        "board": pictures.board(),
        "pieces": pictures.overlay(scene),
        "contents": pictures.contents(scene),
        "areas": [
            {
                "title": area.title,
                "side": area.side,
                "note": area.note,
                "pieces": list(map(pictures.held, area.pieces)),
            }
            for area in view.areas
        ],
        "rolls": list(map(asdict, rolls)),
        "rolled_by": thrown and (thrown.side or ""),  # None for the side to move, and "" for no side.
        "story": list(map(_event_json, story)),
        "latest": " ".join(event.text for event in latest),
    }


def _event_json(event: Event) -> Json:
    rolls = list(map(asdict, event.rolls))
    return {
        "text": event.text,
        "side": event.side,
        "heading": event.heading,
        "weight": event.weight,
        "rolls": rolls,
    }


def choice_json(pictures: GamePictures, choice: Choice) -> Json:
    return {
        "words": choice.words,
        "label": choice.label,
        "picks": list(map(pick_name, choice.picks)),
        "shortcuts": list(map(pick_name, choice.shortcuts)),
        "turn_deg": choice.turn_deg,
        "preview": pictures.overlay(choice.preview) if choice.preview.pieces or choice.preview.cues else None,
    }
