"""Programs that some tests need and pip does not install."""

import os
import shutil
import subprocess

import pytest

# The headless shell has no windows of its own to draw, so it starts in a fifth of the time.
_NAMES = {"chromium": ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")}


def tool(name):
    """The program's path. Without it the test is skipped, but fails where CI is set, so none goes unrun."""
    path = next(filter(None, map(shutil.which, _NAMES.get(name, [name]))), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


def commit_everything(folder):
    settings = ("user.name=Test", "user.email=test@example.com", "commit.gpgsign=false")
    git = [tool("git"), "-C", folder, *(word for setting in settings for word in ("-c", setting))]
    for words in (["init"], ["add", "."], ["commit", "--allow-empty", "-m", "Keep"]):
        subprocess.run([*git, *words], check=True, capture_output=True)
