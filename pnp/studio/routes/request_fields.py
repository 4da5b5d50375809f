"""What every route needs: the game that a request is about, its fields, and a file to answer with."""

from typing import TypeVar
from urllib.parse import quote

from flask import Response, abort, current_app, request

from pnp.studio.project.game_list import GameList
from pnp.studio.project.open_game import OpenGame

GAME_LIST = "PNP_GAME_LIST"
GAME_URL = "/games/<int:number>"
Value = TypeVar("Value")


def game_list_with(number: int) -> GameList:
    game_list: GameList = current_app.config[GAME_LIST]
    return game_list if number < len(game_list.files) else abort(404)


def open_game(number: int) -> OpenGame:
    return game_list_with(number).open_game(number, f"/games/{number}/images/")


def optional(name: str, kind: type[Value]) -> Value | None:
    body = request.get_json()
    value = body.get(name) if isinstance(body, dict) else abort(400)
    return value if value is None or type(value) is kind else abort(400)


def field(name: str, kind: type[Value]) -> Value:
    value = optional(name, kind)
    return abort(400) if value is None else value


def texts(name: str) -> list[str]:
    values = field(name, list)
    return values if all(isinstance(value, str) for value in values) else abort(400)


def attachment(content: bytes, name: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='', errors='replace')}"
    return Response(
        content, mimetype="application/octet-stream", headers={"Content-Disposition": disposition}
    )
