from PIL import ImageOps

from pnp.draw.art.sketch import put
from pnp.draw.drawing import Drawing
from pnp.draw.icons.bundled_icons import ICON_NAMES, icon
from tests.draw.looking import grey


def test_every_icon_is_different_and_fills_its_box_without_leaving_it():
    looks = set()
    for name in ICON_NAMES:
        image = grey(Drawing(14, 14, (put(icon(name), 2, 2),)), 5)
        left, top, right, bottom = ImageOps.invert(image).point(lambda value: value > 100).getbbox()
        assert min(left, top) >= 10 and max(right, bottom) <= 60, name
        assert max(right - left, bottom - top) >= 38, name
        looks.add(image.tobytes())
    assert len(looks) == len(ICON_NAMES)


def test_a_misspelt_emblem_gets_a_suggestion(run):
    result = run("build", "the-trenches", "--set", "sides.south.emblem=rondel")
    assert result.exit_code == 2
    assert "did you mean `roundel`?" in result.stderr
