"""Three published kinds of path tile, written as specs, built, and read back from the PDF."""

import json
import math

import pytest

from pnp.draw.art.palette import PAPER
from pnp.draw.geometry import turned_into
from tests.draw.pieces.making import colours_of, pieces
from tests.printed import Pdf, box_of

PX_PER_MM = 4
SABOTEUR = {"NS": 4, "EW": 3, "NE": 5, "NW": 4, "NES": 5, "NEW": 5, "NESW": 5}
CARCASSONNE = {"": 27, "S": 5, "EW": 12, "SW": 20, "E,S,W": 7, "N,E,S,W": 1}


def pairings(ports):
    if not ports:
        yield []
    for other in ports[1:]:
        for rest in pairings([port for port in ports[1:] if port != other]):
            yield [(ports[0], other), *rest]


def tsuro():
    def turned(pairs, step):
        return ",".join(sorted("".join(sorted(str((port + step) % 8) for port in pair)) for pair in pairs))

    return {min(turned(pairs, step) for step in (0, 2, 4, 6)): 1 for pairs in pairings(list(range(8)))}


def saboteur():
    return SABOTEUR | {",".join(openings): 1 for openings in ("N", "E", *SABOTEUR)}


def ports_around(width_mm, height_mm, per_edge):
    """Points just inside each port, clockwise from the left of the top edge."""
    shares = [(place + 1) / (per_edge + 1) for place in range(per_edge)]
    return [
        *((share * width_mm, 1) for share in shares),
        *((width_mm - 1, share * height_mm) for share in shares),
        *(((1 - share) * width_mm, height_mm - 1) for share in shares),
        *((1, (1 - share) * height_mm) for share in shares),
    ]


@pytest.mark.parametrize(
    ("keys", "counts", "total", "size", "names"),
    [
        ("type: tiles, size: 50mm, ports: 2", tsuro(), 35, (50, 50), "01234567"),
        ("type: cards, size: mini-european, turns: half", saboteur(), 40, (44, 68), "NESW"),
        ("type: tiles, size: 45mm", CARCASSONNE, 72, (45, 45), "NESW"),
    ],
    ids=["tsuro", "saboteur", "carcassonne"],
)
def test_a_set_prints_with_a_road_at_just_the_ports_named(
    run, write_spec, tmp_path, keys, counts, total, size, names
):
    items = "".join(
        f'\n      "t{paths}": {{count: {count}, paths: [{paths}]}}' for paths, count in counts.items()
    )
    spec = write_spec(f"components:\n  set:\n    {keys.replace(', ', chr(10) + '    ')}\n    items:{items}")
    result = run("build", spec, "--format", "pdf")
    assert (result.exit_code, "warning" in result.stderr) == (0, False), result.stderr
    verdict = json.loads(run("validate", spec, "--json").stdout)
    assert verdict["ok"]
    assert [finding for finding in verdict["findings"] if finding["severity"] != "note"] == []
    faces = json.loads((tmp_path / "output/game/manifest.json").read_text(encoding="utf-8"))["pieces"]
    assert len(faces) == total
    pdf = Pdf(tmp_path / "output/game/game.pdf")
    for face in faces:
        onto_page = turned_into(box_of(face), *size, face["turn_deg"])
        points = map(onto_page.point, ports_around(*size, len(names) // 4))
        page = pdf.pixels(face["page"], PX_PER_MM)
        colours = [page.getpixel((int(x * PX_PER_MM), int(y * PX_PER_MM))) for x, y in points]
        roads = {
            name for name, colour in zip(names, colours, strict=True) if math.dist(colour, PAPER[:3]) < 6
        }
        assert roads == set(face["name"][1:]) - {","}, face["name"]


@pytest.mark.parametrize(("top", "first_deg"), [("flat", 0), ("pointy", 30)])
def test_a_hex_tile_numbers_its_edges_clockwise(write_spec, top, first_deg):
    keys = f"type: tiles, shape: hex, top: {top}, size: 40mm"
    spec = f"components:\n  it: {{{keys}, items: {{a: {{paths: [0-2]}}}}}}"
    art = pieces(write_spec(spec))[0].faces[0].art()
    colour_at, (x, y) = colours_of(art), art.box.centre
    angles = [math.radians(first_deg + 60 * edge) for edge in range(6)]
    roads = [colour_at(x + 19 * math.sin(angle), y - 19 * math.cos(angle)) == PAPER[:3] for angle in angles]
    assert roads == [True, False, True, False, False, False]
