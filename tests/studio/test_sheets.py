"""The Sheets view's small images, the choice of paper, and the PDF."""

import base64
import io

import pypdfium2
from PIL import Image, ImageChops, ImageFilter

from pnp.export import png
from pnp.studio.pictures.store import DRAWING
from tests.studio.client import edit


def small_sheets(studio, width_px=500):
    keys = [page["small"] for page in studio.get("design")["pages"]]
    pictures = studio.post("pictures", wanted=dict.fromkeys(keys, ""), sheet_px=width_px)["pictures"]
    return [Image.open(io.BytesIO(base64.b64decode(pictures[key]["jpeg"]))) for key in keys]


def worst_difference(one, other):
    difference = ImageChops.difference(*(image.filter(ImageFilter.BoxBlur(2)) for image in (one, other)))
    return max(high for _, high in difference.getextrema())


def test_small_sheets_match_the_pages_and_only_an_edited_one_is_painted_again(serve, tmp_path, monkeypatch):
    Image.radial_gradient("L").resize((900, 600)).save(tmp_path / "art.png")
    deck = tmp_path / "deck.csv"
    deck.write_text("title,count,image\nMoth,9,art.png\nOwl,1,art.png\n", encoding="utf-8")
    studio, rasterise, painted = serve(deck), png.rasterise, []
    before, revision = small_sheets(studio), studio.get("design")["revision"]

    def counting(drawing, *size_px, transparent=False):
        painted.append(drawing)
        return rasterise(drawing, *size_px, transparent=transparent)

    monkeypatch.setattr(png, "rasterise", counting)
    edit(deck, "Owl", "Nightjar")
    studio.until(lambda status: status["revision"] > revision)
    after = small_sheets(studio)
    assert len(painted) == 1 < len(after)
    assert worst_difference(before[1], after[1]) > 40
    for small, page in zip(after, studio.open_game.preview.printout.pages, strict=True):
        assert small.width == 500
        assert worst_difference(small, rasterise(page.draw(), *small.size)) < 20
    assert small_sheets(studio, 10**9)[0].width == 1000


def test_the_specs_own_paper_can_be_chosen_again(serve, write_spec):
    spec = write_spec("print: {paper: 200 x 250mm}\ncomponents: {coins: {type: tokens, items: {gold: {}}}}")
    studio = serve(spec)
    papers = studio.get("design")["printing"]["papers"]
    named = studio.post("printing", paper="a4")
    assert named["printing"]["papers"] == papers and named["pages"][0]["size_mm"] == [210, 297]
    assert studio.post("printing", paper=papers[0][0])["pages"][0]["size_mm"] == [200, 250]


def test_a_pdf_is_made_without_the_lock_that_redraws_need(serve, write_spec):
    spec = write_spec("components: {cards: {type: cards, size: 63 x 88mm, items: {Moth: {}}}}")
    studio = serve(spec)
    studio.get("design")
    with DRAWING:
        content = studio.send("/games/0/pdf", {})[1]
    with pypdfium2.PdfDocument(content) as document:
        assert any("Moth" in page.get_textpage().get_text_range() for page in document)
