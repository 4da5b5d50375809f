"""Keeps other web sites out. Any page open in the browser can send requests to this computer's ports."""

from flask import Response, abort, request

LOOPBACK = "127.0.0.1"
_OWN_NAMES = (LOOPBACK, "localhost")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def refuse_strangers() -> None:
    """A foreign Host is a name that was pointed at this computer; a foreign Origin is another site's page."""
    port, host = request.environ["SERVER_PORT"], request.headers.get("Host", "").lower()
    own = {f"{name}:{port}" for name in _OWN_NAMES} | set(_OWN_NAMES if port == "80" else ())
    if host not in own or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
        abort(403)
    # Pictures and scripts are fetched with no Origin. A link from elsewhere may still open the page itself.
    if request.path != "/" and request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin"):
        abort(403)


def add_policy(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
