"""The requests of the Play view. Each change answers with the new position."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from flask import Blueprint, Response

from pnp.studio.findings_json import Json
from pnp.studio.routes.request_fields import attachment, field, open_game, optional, texts

if TYPE_CHECKING:
    from pnp.studio.play.play_view import PlayView

routes = Blueprint("play", __name__)


def _after(number: int, change: Callable[["PlayView"], None]) -> Json:
    """A page that has not seen the latest position is only brought up to date."""
    view = open_game(number).play_view
    with view.one_request(open_game(number).preview.game):
        if field("moment", int) == view.moment:
            change(view)
            view.moment += 1
        return view.to_json(open_game(number).game_pictures())


@routes.get("")
def position(number: int) -> Json:
    view = open_game(number).play_view
    with view.one_request(open_game(number).preview.game):
        return view.to_json(open_game(number).game_pictures())


@routes.post("/start")
def start(number: int) -> Json:
    layout = open_game(number).layout_to_play(
        optional("layout", str), from_draft=bool(optional("from_desk", bool))
    )
    return _after(
        number, lambda view: view.start(open_game(number).game_pictures(), texts("players"), layout)
    )


@routes.post("/leave")
def leave(number: int) -> Json:
    return _after(number, lambda view: view.leave())


@routes.post("/move")
def move(number: int) -> Json:
    return _after(number, lambda view: view.live_game.play(field("words", str)))


@routes.post("/bot")
def bot(number: int) -> Json:
    return _after(number, lambda view: view.live_game.play_bot())


@routes.post("/take-over")
def take_over(number: int) -> Json:
    return _after(number, lambda view: view.live_game.take_over())


@routes.post("/undo")
def undo(number: int) -> Json:
    return _after(number, lambda view: view.live_game.undo())


@routes.post("/why-not")
def why_not(number: int) -> Json:
    view = open_game(number).play_view
    with view.one_request(open_game(number).preview.game):
        return {"rule": view.live_game.why_not(texts("picks"), field("turn_deg", int))}


@routes.post("/hint")
def hint(number: int) -> Json:
    view = open_game(number).play_view
    with view.one_request(open_game(number).preview.game):
        return {"words": view.live_game.hint(), "moment": view.moment}


@routes.post("/review")
def review(number: int) -> Json:
    return _after(number, lambda view: view.review_finished())


@routes.post("/open")
def open_record(number: int) -> Json:
    game = open_game(number).preview.game
    return _after(number, lambda view: view.review_file(game, field("name", str), field("text", str)))


@routes.post("/step")
def step(number: int) -> Json:
    return _after(number, lambda view: view.go_to(field("step", int)))


@routes.post("/record")
def record(number: int) -> Response:
    view = open_game(number).play_view
    with view.one_request(open_game(number).preview.game):
        return attachment(view.record_file(), f"{open_game(number).preview.game.name}-replay.json")


@routes.get("/rulebook")
def rulebook(number: int) -> Json:
    return open_game(number).play_view.rulebook(open_game(number).game_pictures())
