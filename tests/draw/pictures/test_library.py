import base64
import io
import zlib

import pypdfium2 as pdfium
import pytest
from PIL import ExifTags, Image, ImageCms, ImageDraw, ImageOps, PngImagePlugin
from pytest import approx

from pnp.diagnostics import Place
from pnp.draw.drawing import Shape
from pnp.draw.geometry import Box, rectangle
from pnp.draw.pictures.framing import Framing
from pnp.draw.pictures.library import PictureLibrary
from pnp.spec.model.values import Colour
from tests.export.reading import colour_at, ink_box, pdf_of, pixels_of, sheet

BOX = Box(10, 10, 20, 20)
RED, GREEN, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
ON_RED = Shape(rectangle(Box(0, 0, 100, 100)), Colour(*RED))
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
SWAPPED = SRGB.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")


def quarters(size=(240, 120)):
    """Red and green above blue and black."""
    return Image.frombytes("RGB", (2, 2), bytes([*RED, *GREEN, *BLUE, *BLACK])).resize(size, Image.NEAREST)


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def svg(body, size='viewBox="0 0 10 10"'):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {spaces} {size}>{body}</svg>".encode()


def embedding(data, label="image/png"):
    return svg(
        f'<image width="10" height="10" href="data:{label};base64,{base64.encodebytes(data).decode()}"/>'
    )


def corners(placed):
    pixels = pixels_of(placed.marks)
    return [channel for at in placed.box.inset(2).corners for channel in colour_at(pixels, *at)]


def codes(placed):
    return [finding.code for finding in placed.findings(Place(), "it")]


@pytest.fixture
def place(tmp_path):
    def put(data, box=BOX, name="art", **framing):
        (tmp_path / name).write_bytes(data)
        return PictureLibrary(tmp_path).place(name, box, Framing(**framing))

    return put


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF"])
def test_a_picture_is_read_by_its_content(place, kind):
    placed = place(saved(quarters(), kind), name="moth.svg")
    assert placed.is_sound
    assert corners(placed) == approx([*RED, *GREEN, *BLACK, *BLUE], abs=8)


@pytest.mark.parametrize(
    ("framing", "box", "colours"),
    [
        ({}, (10, 15, 20, 10), [RED, GREEN, BLACK, BLUE]),
        ({"anchor": (0, 1)}, (10, 20, 20, 10), [RED, GREEN, BLACK, BLUE]),
        ({"fit": "stretch"}, BOX, [RED, GREEN, BLACK, BLUE]),
        ({"fit": "fill", "anchor": (1, 0)}, BOX, [GREEN, GREEN, BLACK, BLACK]),
        ({"crop": (0, 0.5, 0.5, 0)}, (10, 15, 20, 10), [BLUE] * 4),
    ],
)
def test_fit_fill_and_crop(place, framing, box, colours):
    placed = place(saved(quarters()), **framing)
    assert ink_box(placed.marks) == approx(box, abs=0.25)
    assert corners(placed) == [channel for colour in colours for channel in colour]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize(
    ("orientation", "stored_as"),
    [
        (3, Image.ROTATE_180),
        (6, Image.ROTATE_90),
        (2, Image.FLIP_LEFT_RIGHT),
        (4, Image.FLIP_TOP_BOTTOM),
        (5, Image.TRANSPOSE),
        (7, Image.TRANSVERSE),
        (8, Image.ROTATE_270),
    ],
)
def test_a_cameras_rotation_is_obeyed(place, kind, orientation, stored_as):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    placed = place(saved(quarters().transpose(stored_as), kind, exif=exif))
    assert placed.box == (10, 15, 20, 10)
    assert corners(placed) == approx([*RED, *GREEN, *BLACK, *BLUE], abs=8)


def test_a_photographs_notes_stay_out_of_the_pdf(place):
    exif = Image.Exif()
    exif[ExifTags.Base.ImageDescription] = "taken at home"
    data = saved(quarters(), "JPEG", exif=exif)
    pdf = pdf_of(sheet(*place(data).marks))
    assert data[-200:] in pdf and b"taken at home" not in pdf


@pytest.mark.parametrize(
    ("mode", "value", "kind", "expected"),
    [
        ("1", 0, "PNG", BLACK),
        ("L", 100, "PNG", (100,) * 3),
        ("L", 100, "JPEG", (100,) * 3),
        ("LA", (0, 128), "PNG", (127, 0, 0)),
        ("P", BLUE, "PNG", BLUE),
        ("I;16", 100 * 257, "PNG", (100,) * 3),
        ("I;16B", 100 * 257, "TIFF", (100,) * 3),
        ("F", 100, "TIFF", (100,) * 3),
        ("F", 0.4, "TIFF", (102,) * 3),
        ("CMYK", (255, 0, 255, 0), "JPEG", GREEN),
        ("RGBA", (*BLUE, 128), "WEBP", (127, 0, 128)),
    ],
)
def test_every_ordinary_colour_mode(place, mode, value, kind, expected):
    marks = place(saved(Image.new(mode, (200, 200), value), kind)).marks
    assert colour_at(pixels_of([ON_RED, *marks]), 20, 20) == approx(expected, abs=4)


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P"])
def test_a_colour_profile_is_obeyed_whatever_its_name(place, mode):
    placed = place(saved(Image.new(mode, (200, 200), RED), icc_profile=SWAPPED))
    assert corners(placed)[:3] == approx(BLUE, abs=4)


def test_a_grey_profile_is_obeyed(place):
    grey = SRGB.replace(b"RGB ", b"GRAY", 1).replace(b"rTRC", b"kTRC")
    gamma_at = grey.index(b"para") + 8
    linear = grey[:gamma_at] + bytes(4) + (1 << 16).to_bytes(4) + grey[gamma_at + 8 :]
    placed = place(saved(Image.new("L", (200, 200), 128), icc_profile=linear))
    assert corners(placed)[:3] == approx([188] * 3, abs=2)


def test_a_profile_leaves_the_transparent_colour_clear(place):
    placed = place(saved(quarters(), icc_profile=SWAPPED, transparency=RED))
    assert corners(placed) == approx([*WHITE, *GREEN, *BLACK, *RED], abs=4)


@pytest.mark.parametrize("profile", [SRGB, b"damaged"], ids=["srgb", "damaged"])
def test_a_jpeg_is_not_compressed_again_for_a_profile_that_changes_nothing(place, profile):
    (picture,) = place(saved(quarters(), "JPEG", icc_profile=profile)).marks
    assert picture.image.data == saved(quarters(), "JPEG")


def test_what_follows_the_end_of_a_jpeg_is_left_behind(place):
    data = saved(quarters(), "JPEG", progressive=True)
    assert place(data + b"a video\xff\xd9").marks[0].image.data == data


def test_a_lossless_webp_with_a_profile_stays_lossless(place):
    (picture,) = place(saved(quarters(), "WEBP", lossless=True, icc_profile=SRGB)).marks
    assert picture.image.pixels().tobytes() == quarters().tobytes()


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize("exif", [b"Exif\0\0garbage!", b"Exif\0\0II*\0"], ids=["garbled", "cut"])
def test_flawed_exif_does_not_spoil_a_picture(place, kind, exif):
    placed = place(saved(quarters(), kind, exif=exif, dpi=(300, 300)))
    assert placed.is_sound and corners(placed)[:3] == approx(RED, abs=8)


def test_a_png_may_carry_a_long_editing_history(place):
    notes = PngImagePlugin.PngInfo()
    notes.add_itxt("XML:com.adobe.xmp", "x" * 2_000_000, zip=True)
    assert place(saved(quarters(), pnginfo=notes)).is_sound


def test_what_is_behind_shows_through_transparency(place):
    rounded = Image.new("RGBA", (200, 200))
    ImageDraw.Draw(rounded).rounded_rectangle((0, 0, 199, 199), 60, (*BLUE, 128))
    pixels = pixels_of([ON_RED, *place(saved(rounded)).marks])
    assert colour_at(pixels, 10.5, 10.5) == RED
    assert colour_at(pixels, 20, 20) == approx((127, 0, 128), abs=2)


@pytest.mark.parametrize("mode", ["RGB", "P"])
def test_one_colour_can_be_the_transparent_one(place, mode):
    image = quarters((200, 200)).convert(mode)
    assert corners(place(saved(image, transparency=image.getpixel((0, 0)))))[:6] == [*WHITE, *GREEN]


def test_recolouring_keeps_transparency(place):
    (picture,) = place(saved(Image.new("RGBA", (200, 200), (*GREEN, 128)))).marks
    assert picture.image.mapped(ImageOps.grayscale).pixels().getpixel((0, 0)) == (150, 150, 150, 128)


def test_a_coarse_picture_gets_a_warning(place):
    inch = Box(0, 0, 25.4, 25.4)
    assert place(saved(quarters((150, 150))), inch, name="fine").is_sound
    (finding,) = place(saved(quarters((149, 149))), inch).findings(Place(), "card `Moth`")
    assert (finding.code, finding.severity) == ("low-dpi", "warning")
    assert "149 dpi" in finding.message and "300 x 300" in finding.hint


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_huge_art_is_stored_once_at_300_dpi_for_its_largest_use(place, tmp_path, kind):
    card = place(saved(Image.new("L", (3000, 4200), 100), kind), Box(5, 5, 63.5, 88.9))
    badge = PictureLibrary(tmp_path).place("art", Box(80, 5, 10, 10))
    pdf = pdf_of(sheet(*badge.marks, *card.marks))
    assert [image.get_px_size() for image in pdfium.PdfDocument(pdf)[0].get_objects()] == [(750, 1050)] * 2
    assert pdf.count(b"/Subtype /Image") == 1
    assert ink_box(card.marks) == approx((5, 5, 63.5, 88.9), abs=0.25)


def test_every_row_with_a_missing_or_empty_file_is_named(tmp_path):
    (tmp_path / "Moth.PNG").write_bytes(saved(quarters()))
    (tmp_path / "owl.png").write_bytes(b"")
    library = PictureLibrary(tmp_path)
    rows = enumerate(["moth.png", "bat.png", "owl.png", "bat.png"], 2)
    findings = [
        f for row, name in rows for f in library.place(name, BOX).findings(Place("deck.csv", row), "art")
    ]
    assert [(f.line, f.code) for f in findings] == [
        (3, "file-not-found"),
        (4, "empty-file"),
        (5, "file-not-found"),
    ]
    assert "`owl.png`" in findings[1].message


@pytest.mark.parametrize(
    "data",
    [
        b"words",
        saved(quarters())[:-60],
        saved(quarters(), "JPEG")[:-300],
        b"<svg",
        b"<html/>",
        svg("", ""),
        saved(quarters(), "TIFF").replace(b"\x11\x01\x04\x00", b"\x11\x01\x0b\x00"),
        embedding(saved(quarters())[:-60]),
        svg("<g>" * 5000 + "</g>" * 5000),
    ],
    ids=[
        "text",
        "cut-png",
        "cut-jpeg",
        "cut-svg",
        "html",
        "sizeless-svg",
        "odd-tiff",
        "cut-in-svg",
        "deep-svg",
    ],
)
def test_a_damaged_file_is_an_error(place, data):
    assert codes(place(data)) == ["bad-picture"]


@pytest.mark.parametrize("side_px", [9000, 11_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header_alone(place, side_px):
    data = saved(quarters())
    header = b"IHDR" + side_px.to_bytes(4) * 2 + data[24:29]
    huge = data[:12] + header + zlib.crc32(header).to_bytes(4) + data[33:]
    assert codes(place(huge)) == codes(place(embedding(huge), name="inside")) == ["too-large"]


def test_a_gradient_may_take_its_stops_from_another(place):
    stops = '<stop offset=".2" stop-color="red"/><stop offset=".8" stop-color="blue"/>'
    gradients = f'<linearGradient id="a">{stops}</linearGradient><linearGradient id="b" xlink:href="#a"/>'
    placed = place(svg(f'{gradients}<rect width="10" height="10" fill="url(#b)"/>'))
    assert placed.is_sound and corners(placed) == [*RED, *BLUE, *BLUE, *RED]


@pytest.mark.parametrize(
    "size",
    [
        'viewBox="0,0 20 10"',
        'width="20" height="10"',
        'width="2cm" height="10mm"',
        'width="100%" viewBox="0 0 20 10"',
    ],
)
def test_svg_art_keeps_its_proportions(place, size):
    placed = place(b"\xef\xbb\xbf" + svg('<rect width="100%" height="100%"/>', size))
    assert ink_box(placed.marks) == approx((10, 15, 20, 10), abs=0.25)


def test_svg_copied_from_a_web_page_needs_no_namespace(place):
    assert (
        corners(place(b'<svg viewBox="0 0 1 1"><rect width="1" height="1" fill="red"/></svg>')) == [*RED] * 4
    )


def test_text_in_svg_art_is_drawn_with_a_warning(place):
    placed = place(svg('<text y="8" font-size="9" font-family="Unheard Of">H</text>'))
    assert codes(placed) == ["svg-text"] and ink_box(placed.marks).height_mm > 10


@pytest.mark.parametrize(
    ("mode", "kind", "label"),
    [
        ("RGB", "PNG", "image/png"),
        ("RGB", "PNG", "img/png"),
        ("RGB", "JPEG", "image/png"),
        ("CMYK", "JPEG", "image/jpeg"),
    ],
)
def test_svg_art_may_embed_a_picture(place, mode, kind, label):
    placed = place(embedding(saved(quarters((64, 64)).convert(mode), kind), label))
    assert placed.is_sound and corners(placed) == approx([*RED, *GREEN, *BLACK, *BLUE], abs=8)


@pytest.mark.parametrize(
    "leftover",
    ["<text> </text>", "<flowRoot><flowPara/></flowRoot>", '<foreignObject requiredExtensions="ai"/>'],
)
def test_an_editors_empty_leftovers_get_no_warning(place, leftover):
    assert place(svg(f'{leftover}<rect width="10" height="10"/>')).is_sound


@pytest.mark.parametrize("paint", ["var(--ink, red)", "light-dark(red, blue)"])
def test_colours_that_resvg_cannot_work_out_get_a_warning(place, paint):
    placed = place(svg(f'<rect width="10" height="10" style="fill: {paint}"/>'))
    assert corners(placed)[:3] == [*BLACK] and codes(placed) == ["svg-text"]


@pytest.mark.parametrize(
    "element",
    [
        '<image width="10" height="10" xlink:href="{}"/>',
        '<filter><feImage href="{}"/></filter>',
        '<use href="{}"/>',
    ],
)
@pytest.mark.parametrize(
    "target", ["{}", "other.png", "#/../other.png", "https://example.invalid/a.png", "data:image/svg+xml,x"]
)
def test_svg_art_cannot_name_another_file(place, tmp_path, element, target):
    assert codes(place(svg(element.format(target.format(tmp_path / "other.png"))))) == ["svg-link"]


def test_svg_art_cannot_reach_a_file_through_an_entity_or_a_disguised_svg(place, tmp_path):
    (other := tmp_path / "other.png").write_bytes(saved(quarters()))
    entity = f'<!DOCTYPE svg [<!ENTITY e SYSTEM "{other.as_uri()}">]>'.encode() + svg("<text>&e;</text>")
    assert codes(place(entity)) == ["bad-picture"]
    disguised = embedding(svg(f'<image width="10" height="10" href="{other}"/>'))
    assert codes(place(disguised, name="disguised")) == ["bad-picture"]
