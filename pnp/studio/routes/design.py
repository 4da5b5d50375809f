"""The requests of the Design and Layouts views."""

from flask import Blueprint, Response, abort, request

from pnp.studio.findings_json import Json
from pnp.studio.routes.request_fields import attachment, field, game_list_with, open_game, optional

routes = Blueprint("design", __name__)
_LONGEST_WAIT_S = 20


@routes.get("/cover")
def cover(number: int) -> Json:
    return game_list_with(number).cover(number)


@routes.get("/status")
def status(number: int) -> Json:
    return open_game(number).status(request.args.get("seen", -1, type=int), _LONGEST_WAIT_S)


@routes.get("/design")
def design(number: int) -> Json:
    return open_game(number).design()


@routes.post("/pictures")
def pictures(number: int) -> Json:
    return {
        "pictures": open_game(number).store.pictures(field("wanted", dict), optional("sheet_px", int) or 0)
    }


@routes.get("/images/<digest>")
def image(number: int, digest: str) -> Response:
    content, media_type = open_game(number).store.image(digest) or abort(404)
    return Response(content, mimetype=media_type, headers={"Cache-Control": "max-age=86400, immutable"})


@routes.post("/count")
def count(number: int) -> Json:
    open_game(number).set_count(field("component", str), field("key", str), field("count", int))
    return design(number)


@routes.post("/printing")
def printing(number: int) -> Json:
    sent = {key: optional(key, str) for key in ("paper", "backs")}
    open_game(number).set_printing({key: value for key, value in sent.items() if value is not None})
    return design(number)


@routes.post("/save")
def save(number: int) -> Json:
    open_game(number).save()
    return design(number)


@routes.post("/discard")
def discard(number: int) -> Json:
    open_game(number).discard()
    return design(number)


@routes.post("/pdf")
def pdf(number: int) -> Response:
    return attachment(*open_game(number).pdf(force=bool(optional("force", bool))))


@routes.post("/thorough")
def thorough(number: int) -> Json:
    open_game(number).judge_thoroughly()
    return {}


@routes.post("/tune")
def tune(number: int) -> Json:
    open_game(number).tune()
    return {}


@routes.post("/tune/stop")
def stop_tuning(number: int) -> Json:
    open_game(number).live_verdict.stop_tuning()
    return {}


@routes.post("/tune/try")
def try_tuned(number: int) -> Json:
    open_game(number).try_tuned(field("answer", int))
    return design(number)


@routes.post("/layout/open")
def open_layout(number: int) -> Json:
    with open_game(number).layout_draft():
        return {}


@routes.post("/layout/choose")
def choose_layout(number: int) -> Json:
    with open_game(number).layout_draft() as draft:
        draft.choose(field("name", str))
    return {}


@routes.post("/layout/toggle")
def toggle(number: int) -> Json:
    with open_game(number).layout_draft() as draft:
        draft.toggle(field("square", str))
    return {}


@routes.post("/layout/thorough")
def thorough_layout(number: int) -> Json:
    with open_game(number).layout_draft() as draft:
        draft.judge(thorough=True)
    return {}


@routes.post("/layout/save")
def save_layout(number: int) -> Json:
    open_game(number).save_layout(field("name", str), overwrite=bool(optional("overwrite", bool)))
    return {}
