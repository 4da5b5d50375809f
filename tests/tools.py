"""Programs that some tests need and pip does not install."""

import os
import shutil

import pytest

_OTHER_NAMES = {"chromium": ("chromium-browser", "google-chrome", "chrome")}


def tool(name):
    """The program's path. Without it the test is skipped, but fails where CI is set, so none goes unrun."""
    path = next(filter(None, map(shutil.which, (name, *_OTHER_NAMES.get(name, ())))), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path
