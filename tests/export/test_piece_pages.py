import pytest

from pnp.jobs.build import build
from tests.printed import PT_PER_MM, WHITE, Pdf
from tests.sheets.coloured import colour_of, component, spec_of

MICRO = "type: cards, size: micro"


@pytest.fixture
def pdf(write_spec, tmp_path):
    def make(*components, **options):
        spec = spec_of(*components).replace("instructions: no", "backs: none")
        result = build(write_spec(spec), output=tmp_path, formats="pieces", **options)
        return Pdf(result.folder / "game-pieces.pdf")

    return make


def corner_colours(made):
    return [made.pixels(number).getpixel((1, 1)) for number in made.numbers]


@pytest.mark.parametrize(("bleed", "bleed_mm"), [(None, 3.175), ("3mm", 3), ("0", 0)])
def test_each_face_has_a_page_with_true_boxes(pdf, bleed, bleed_mm):
    made = pdf(component("cards", 2, MICRO), bleed=bleed)
    assert corner_colours(made) == [colour_of(n, face) for n in ("c0", "c1") for face in ("front", "back")]
    for page in made.document:
        trim_mm = [pt / PT_PER_MM - bleed_mm for pt in page.get_trimbox(fallback_ok=False)]
        assert trim_mm == pytest.approx([0, 0, 31.75, 44.45], abs=0.01)
        bleed_box_mm = [pt / PT_PER_MM for pt in page.get_bleedbox(fallback_ok=False)]
        assert bleed_box_mm == pytest.approx([0, 0, 31.75 + 2 * bleed_mm, 44.45 + 2 * bleed_mm], abs=0.01)


def test_backs_can_be_left_out(pdf):
    assert corner_colours(pdf(component("cards", 1, MICRO), backs="none")) == [colour_of("c0", "front")]


def test_a_card_with_no_back_keeps_the_deck_in_step(pdf):
    cards = component("cards", 2, MICRO).replace("back: reverse", 'back: "{rear_template}"')
    made = pdf(cards.replace("c1: {", "c1: {rear_template: reverse, "))
    assert corner_colours(made) == [
        colour_of("c0", "front"),
        WHITE,
        *(colour_of("c1", f) for f in ("front", "back")),
    ]


def test_a_board_stays_whole(pdf):
    made = pdf("  map: {type: picture-board, size: 500mm}\n")
    assert [made.size_mm(number) for number in made.numbers] == [pytest.approx((506.35, 506.35), abs=0.01)]
