"""Our files as other programs see them: qpdf, Poppler, PDFium and Chromium."""

import subprocess
from pathlib import Path

import pypdfium2 as pdfium
import pytest
from click.testing import CliRunner
from PIL import Image, ImageChops

from pnp.cli.main import cli
from pnp.export.svg import write_svgs
from tests.export.reading import page_of, pdf_of
from tests.export.sampler import sampler
from tests.tools import tool

EXAMPLE = Path(__file__).parents[2] / "examples" / "lantern-isles"
BROWSER_SCALE = 3  # PDF readers thicken a line to a whole pixel, so pixels must be small.
DPI = 96 * BROWSER_SCALE
BLOCK_PX = 12  # About a millimetre. Readers smooth edges differently, but agree on such a block's colour.
MAX_DIFFERENCE = 64
COMMANDS = (
    "build the-trenches --booklet --backs long-edge --separate-backs --format pdf,svg,pieces",
    "build tunnels-and-trenches --only curve --ink grey --bleed 2mm --backs fold",
    "build EXAMPLE --format pdf,svg",
    "calibrate",
    "replay tunnels-and-trenches --pdf output/story.pdf",
    "sweep tunnels-and-trenches --vary curve=9..10 --games 20 --plot output/plot.pdf",
)


@pytest.fixture(scope="module")
def output(tmp_path_factory):
    folder = tmp_path_factory.mktemp("readers")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("PNP_SETTINGS", "none.yaml")
        for command in COMMANDS:
            result = CliRunner().invoke(cli, [str(EXAMPLE) if w == "EXAMPLE" else w for w in command.split()])
            assert result.exit_code == 0, result.output
    (folder / "output/sampler/svg").mkdir(parents=True)
    (folder / "output/sampler/sampler.pdf").write_bytes(pdf_of(sampler()))
    write_svgs([page_of(sampler())], folder / "output/sampler/svg")
    return folder / "output"


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = tool("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium).new_page(device_scale_factor=BROWSER_SCALE)


def by_pdfium(pdf, number):
    with pdfium.PdfDocument(pdf) as document:
        return document[number - 1].render(DPI / 72).to_pil().convert("RGB")


def by_poppler(pdf, number):
    pages = ("-f", str(number), "-l", str(number), "-singlefile")
    command = [tool("pdftoppm"), "-r", str(DPI), *pages, pdf, pdf.with_name("poppler")]
    assert subprocess.run(command, capture_output=True, check=True).stderr == b""
    with Image.open(pdf.with_name("poppler.ppm")) as picture:
        return picture.convert("RGB")


def by_chromium(browser, svg, size_px):
    width, height = (side // BROWSER_SCALE + 1 for side in size_px)
    browser.set_viewport_size({"width": width, "height": height})
    browser.goto(svg.as_uri())
    browser.screenshot(path=svg.with_suffix(".png"))
    with Image.open(svg.with_suffix(".png")) as picture:
        return picture.convert("RGB")


def difference(first, second):
    box = (0, 0, *(min(sides) // BLOCK_PX * BLOCK_PX for sides in zip(first.size, second.size, strict=True)))
    blocks = (picture.reduce(BLOCK_PX, box) for picture in (first, second))
    return max(highest for _, highest in ImageChops.difference(*blocks).getextrema())


def test_qpdf_finds_no_fault_in_any_kind_of_pdf(output):
    pdfs = sorted(output.rglob("*.pdf"))
    kinds = {"booklet", "fronts", "backs", "pieces", "calibration", "story", "plot", "sampler"}
    assert kinds <= {pdf.stem.rpartition("-")[2] for pdf in pdfs}
    for pdf in pdfs:
        result = subprocess.run([tool("qpdf"), "--check", pdf], capture_output=True, check=False)
        assert (result.returncode, result.stderr) == (0, b""), pdf


@pytest.mark.parametrize(
    ("name", "number"),
    [("sampler", 1), ("the-trenches", 1), ("the-trenches", -2), ("lantern-isles", 3), ("lantern-isles", 5)],
)
def test_poppler_pdfium_and_chromium_show_the_same_picture(name, number, output, browser):
    svgs = sorted((output / name / "svg").glob("*.svg"))
    number, pdf = number % (len(svgs) + 1), output / name / f"{name}.pdf"
    ours = by_pdfium(pdf, number)
    assert difference(ours, by_poppler(pdf, number)) < MAX_DIFFERENCE
    assert difference(ours, by_chromium(browser, svgs[number - 1], ours.size)) < MAX_DIFFERENCE
    assert difference(ours, ImageChops.offset(ours, BLOCK_PX // 2, 0)) > MAX_DIFFERENCE  # Half a millimetre.
