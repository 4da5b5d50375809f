import pytest
from PIL import Image

from pnp.export.images import ImageFile, write_images
from pnp.export.png import rasterise
from tests.export.sampler import sampler


def test_the_files_hold_exactly_what_was_painted(tmp_path):
    drawing = sampler()
    files = [ImageFile(f"{rows}.png", [lambda: drawing], (201, rows)) for rows in (1, 63, 64, 65, 200, 333)]
    write_images(files, tmp_path, "")
    for file in files:
        with Image.open(tmp_path / file.name) as image:
            assert image.tobytes() == rasterise(drawing, *file.cell_px).tobytes()


def test_a_failure_on_another_thread_is_not_lost(tmp_path):
    (tmp_path / "last.png").mkdir()
    with pytest.raises(OSError, match=r"last\.png"):
        write_images([ImageFile(name, [sampler], (9, 9)) for name in ("first.png", "last.png")], tmp_path, "")
