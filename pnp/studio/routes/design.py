"""The requests of the Design, Files and Layouts views."""

from collections.abc import Callable

from flask import Blueprint, Response, abort, request

from pnp.studio.design.item_edits import fields_json, with_field, with_item, without_item
from pnp.studio.design.rule_edits import with_rule
from pnp.studio.findings_json import Json
from pnp.studio.project.draft import Draft
from pnp.studio.routes.request_fields import attachment, field, game_list_with, open_game, optional, texts

routes = Blueprint("design", __name__)
_LONGEST_WAIT_S = 20


def _item() -> tuple[str, str]:
    return field("component", str), field("key", str)


def _edited(number: int, change: Callable[[Draft], Draft]) -> Json:
    open_game(number).edit(change)
    return design(number)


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
    return _edited(number, lambda draft: draft.with_count(*_item(), field("count", int)))


@routes.post("/item")
def item(number: int) -> Json:
    return fields_json(open_game(number).preview.draft, *_item())


@routes.post("/item/set")
def set_field(number: int) -> Json:
    return _edited(number, lambda draft: with_field(draft, *_item(), field("name", str), field("text", str)))


@routes.post("/item/add")
def add_item(number: int) -> Json:
    return _edited(number, lambda draft: with_item(draft, *_item()))


@routes.post("/item/remove")
def remove_item(number: int) -> Json:
    return _edited(number, lambda draft: without_item(draft, *_item()))


@routes.post("/rule")
def set_rule(number: int) -> Json:
    return _edited(number, lambda draft: with_rule(draft, field("name", str), field("text", str)))


@routes.post("/file")
def read_file(number: int) -> Json:
    return open_game(number).read_file(field("name", str))


@routes.post("/file/save")
def save_file(number: int) -> Json:
    open_game(number).save_file(field("name", str), field("text", str), field("version", str))
    return read_file(number)


@routes.post("/dropped/seen")
def acknowledge_dropped(number: int) -> Json:
    open_game(number).acknowledge_dropped()
    return {}


@routes.post("/printing")
def printing(number: int) -> Json:
    sent = {key: optional(key, str) for key in ("paper", "backs")}
    open_game(number).set_printing({key: value for key, value in sent.items() if value is not None})
    return design(number)


@routes.post("/players")
def players(number: int) -> Json:
    open_game(number).set_players(field("players", int))
    return design(number)


@routes.post("/save")
def save(number: int) -> Json:
    open_game(number).save()
    return design(number)


@routes.post("/discard")
def discard(number: int) -> Json:
    open_game(number).discard(optional("change", int))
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


@routes.post("/layout/paint")
def paint(number: int) -> Json:
    with open_game(number).layout_draft() as draft:
        draft.paint(field("brush", str), texts("squares"))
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
