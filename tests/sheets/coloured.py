"""Small games in which every face has a colour of its own, and ways to find those faces on a page."""

from pnp.draw.geometry import Box
from tests.printed import BLACK, PX_PER_MM, box_of, colours_in, crop

# Each face has a black square near its top left corner.
TEMPLATES = """
templates:
  face:
    background: "{front}"
    layers: [{shape: rectangle, fill: black, left: 20%, top: 20%, width: 20%, height: 20%}]
  reverse:
    background: "{rear}"
    layers: [{shape: rectangle, fill: black, left: 20%, top: 20%, width: 20%, height: 20%}]
print: {instructions: no}
"""


def colour_of(name, face):
    """Items are called by their component's initial and a number."""
    return (15 + 4 * int(name[1:]), 60 if face == "front" else 180, 5 * (ord(name[0]) - ord("a")) + 90)


def component(name, total, keys="type: cards", backs=True):
    lines = [f"  {name}:", *(f"    {key.strip()}" for key in keys.split(",")), "    template: face"]
    lines += ["    back: reverse"] * backs + ["    items:"]
    for item in (f"{name[0]}{number}" for number in range(total)):
        front, rear = ("#" + bytes(colour_of(item, face)).hex() for face in ("front", "back"))
        lines.append(f'      {item}: {{front: "{front}"' + f', rear: "{rear}"' * backs + "}")
    return "\n".join(lines) + "\n"


def spec_of(*components):
    return "components:\n" + "".join(components) + TEMPLATES


def find(pixels, colour, near):
    """The box around all of this colour that lies within 5 mm of `near`."""
    window = near.inset(-5)
    part = crop(pixels, window)
    matches = part.point([255 * (level == wanted) for wanted in colour for level in range(256)])
    left, top, right, bottom = matches.convert("L").point([0] * 255 + [255]).getbbox()
    x, y = (round(mm * PX_PER_MM) for mm in window[:2])
    return Box(*(px / PX_PER_MM for px in (x + left, y + top, right - left, bottom - top)))


def black_corner(pixels, box):
    """Which quarter holds the black square: 0 is the top left, and the others follow clockwise."""
    shares = ((0.3, 0.3), (0.7, 0.3), (0.7, 0.7), (0.3, 0.7))
    points = [(box.x_mm + x * box.width_mm, box.y_mm + y * box.height_mm) for x, y in shares]
    (corner,) = (index for index, at in enumerate(points) if colours_in(pixels, Box(*at, 1, 1)) == {BLACK})
    return corner


def mismatch_mm(first, second):
    return max(
        abs(a - b)
        for ends in zip(first.corners, second.corners, strict=True)
        for a, b in zip(*ends, strict=True)
    )


def found(printed, entry):
    """Where a manifest entry's face really is."""
    return find(printed.pixels(entry["page"]), colour_of(entry["name"], entry["face"]), box_of(entry))
