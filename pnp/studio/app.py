"""The web application: the page, its style, and how a failure is answered."""

import mimetypes

from flask import Flask, Response, abort, jsonify, request, send_file
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from pnp.studio.findings_json import findings_json, findings_of, refusal
from pnp.studio.guard import add_policy, refuse_strangers
from pnp.studio.project.game_list import GameList, colours, fonts
from pnp.studio.project.new_project import MAX_UPLOAD_BYTES, MAX_UPLOADED_FILES
from pnp.studio.routes import design, play
from pnp.studio.routes.request_fields import GAME_LIST, GAME_URL

_MAX_REQUEST_BYTES = 12_000_000
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_TOO_LARGE: dict[str | None, tuple[str, str]] = {
    "play.open_record": ("this file is too large to be a replay", "choose one that pnp saved"),
    "start_project": (
        f"this is more than {MAX_UPLOAD_BYTES // 10**6} MB or {MAX_UPLOADED_FILES:,} files",
        "start with fewer, and copy the rest into the project's folder",
    ),
}


def make_app(game_list: GameList) -> Flask:
    for suffix, media_type in _MEDIA_TYPES.items():  # Windows' registry may call any of them plain text.
        mimetypes.add_type(media_type, suffix)
    app = Flask(__name__)
    app.config.update({GAME_LIST: game_list, "MAX_CONTENT_LENGTH": _MAX_REQUEST_BYTES})
    app.before_request(refuse_strangers)
    app.after_request(add_policy)
    app.register_error_handler(Exception, _explained)
    app.register_blueprint(design.routes, url_prefix=GAME_URL)
    app.register_blueprint(play.routes, url_prefix=f"{GAME_URL}/play")

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/palette.css")
    def palette() -> Response:
        rules = "".join(f"--{name.replace('_', '-')}:{colour};" for name, colour in colours().items())
        return Response(f":root{{{rules}}}", mimetype="text/css")

    @app.get("/fonts/<name>")
    def font(name: str) -> Response:
        return send_file(fonts().get(name) or abort(404), "font/ttf")

    @app.get("/games")
    def games() -> Response:
        return jsonify(game_list.to_json())

    @app.post("/games")
    def start_project() -> Response:
        request.max_content_length, request.max_form_parts = MAX_UPLOAD_BYTES, MAX_UPLOADED_FILES + 2
        name, source = (request.form.get(key, "") for key in ("name", "source"))
        return jsonify(game_list.start_project(name, source, request.files.getlist("files")))

    return app


def _explained(error: Exception) -> HTTPException | Response:
    """A mistake in a spec or a move is an ordinary answer, which a browser should not log as an error."""
    if isinstance(error, RequestEntityTooLarge):
        error = refusal(*_TOO_LARGE.get(request.endpoint, ("this is too large to send", "make it shorter")))
    if isinstance(error, HTTPException):
        return error
    return jsonify(refused=findings_json(findings_of(error)))
