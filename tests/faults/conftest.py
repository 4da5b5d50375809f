import os
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from pnp.files import bundled

NOBODY = 65534


@pytest.fixture
def full_disk():
    """Inside it, the system refuses to let any file grow past a few bytes."""
    resource = pytest.importorskip("resource")

    @contextmanager
    def limited(most_bytes=40):
        before = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, before[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)

    return limited


@pytest.fixture
def home(run, monkeypatch):
    """The current folder, holding the printer's settings too. Unlike `tmp_path`, any user can reach it."""
    with tempfile.TemporaryDirectory() as folder, monkeypatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("PNP_SETTINGS", str(Path(folder, "settings", "printer.yaml")))
        yield Path(folder)


@pytest.fixture
def ordinary_user(home):
    """Inside it, `home` belongs to a user who is bound by permissions, which root is not."""
    if sys.platform == "win32":
        pytest.skip("Windows has no read-only folders")

    @contextmanager
    def switched():
        if os.getuid():
            yield
            return
        for path in (home, *home.rglob("*")):
            os.chown(path, NOBODY, -1)
        os.setresuid(NOBODY, NOBODY, 0)
        try:
            if not os.access(bundled("fonts"), os.R_OK):
                pytest.skip("only root can read this checkout")
            yield
        finally:
            os.setresuid(0, 0, 0)

    return switched
