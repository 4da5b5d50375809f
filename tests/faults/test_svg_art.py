"""SVG art that asks for a red picture from outside itself must never show it."""

import io
import socket
from urllib.parse import quote

import pytest
from PIL import Image
from resvg_py import svg_to_bytes

from pnp.draw.pictures.vector import VectorArt
from pnp.spec.reading.assets import BadAsset

RED = (255, 0, 0)
SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
    'width="8" height="8"><rect width="8" height="8" fill="white"/>{}</svg>'
)
IMAGE = '<image width="8" height="8" href="{}"/>'
RED_SQUARE = '<rect id="red" width="8" height="8" fill="red"/>'
ASKING = {
    "beside it": SVG.format(IMAGE.format("red.png")),
    "by full path": SVG.format(IMAGE.format("FOLDER/red.png")),
    "by address": SVG.format(IMAGE.format("file://FOLDER/red.png")),
    "by xlink": SVG.format(IMAGE.format("red.png").replace("href", "xlink:href")),
    "named like an id": SVG.format(IMAGE.format("#red.png")),
    "in a filter": SVG.format(
        '<filter id="f"><feImage href="#red.png"/></filter><rect width="8" height="8" filter="url(#f)"/>'
    ),
    "named like data": SVG.format(IMAGE.format("data:image/png;/../../red.png")),
    "in nested art": SVG.format(
        IMAGE.format(f"data:image/svg+xml,{quote(SVG.format(IMAGE.format('red.png')))}")
    ),
    "by use": SVG.format('<use href="red.svg#red"/>'),
    "by entity": '<!DOCTYPE svg [<!ENTITY red SYSTEM "red.xml">]>' + SVG.format("&red;"),
    "by style sheet": SVG.format('<style>@import url("red.css"); @import url("SERVER/red.css");</style>'),
    "from a server": SVG.format(IMAGE.format("SERVER/red.png")),
    "with a DTD from a server": '<!DOCTYPE svg SYSTEM "SERVER/svg.dtd">' + SVG.format(""),
}


@pytest.fixture
def outside(home):
    for name in ("red.png", "#red.png"):
        Image.new("RGB", (8, 8), RED).save(home / name)
    for name, text in {"svg": SVG.format(RED_SQUARE), "xml": RED_SQUARE, "css": "rect {fill: red}"}.items():
        (home / f"red.{name}").write_text(text, encoding="utf-8")
    return home


def test_left_to_itself_the_renderer_would_read_them(outside):
    png = svg_to_bytes(svg_string=ASKING["by full path"].replace("FOLDER", outside.as_posix()))
    assert Image.open(io.BytesIO(png)).convert("RGB").getpixel((4, 4)) == RED


@pytest.mark.parametrize("way", ASKING)
def test_art_gets_nothing_from_outside_itself(way, outside):
    if way == "named like data" and outside.drive == "":  # Windows follows `..` through missing folders.
        (outside / "data:image" / "png;").mkdir(parents=True)
    with socket.create_server(("127.0.0.1", 0)) as server:
        text = ASKING[way].replace("SERVER", f"http://127.0.0.1:{server.getsockname()[1]}")
        try:
            art = VectorArt(text.replace("FOLDER", outside.as_posix()).encode(), "art.svg")
            assert art.image((8, 8)).pixels().convert("RGB").getpixel((4, 4)) != RED
        except BadAsset as refusal:
            assert refusal.code in ("svg-link", "bad-picture")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
