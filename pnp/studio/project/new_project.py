"""Starts a project in the current folder, as `pnp new` does: from a game, a spreadsheet or pictures."""

import re
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from werkzeug.datastructures import FileStorage

from pnp.diagnostics import InputError
from pnp.files import bundled
from pnp.jobs.new import new
from pnp.spec.model.document import is_table_name
from pnp.spec.reading.locate import games_in, spec_in
from pnp.spec.tables.lists import parse_data
from pnp.studio.design.item_edits import checked_name
from pnp.studio.findings_json import Json, refusal

MAX_UPLOAD_BYTES = 500_000_000
MAX_UPLOADED_FILES = 5000
_UNSAFE = re.compile(r'[\\/<>:"|?*\x00-\x1f]|^\.|\.$')


def starting_points() -> dict[str, Path]:
    """The bundled games and the examples, by name."""
    return games_in(bundled("specs")) | games_in(bundled("examples"))


@cache
def described_starting_points() -> list[Json]:
    """Each one's name, title and subtitle. Only the spec itself is read, which is far quicker than a load."""
    specs = {
        name: parse_data(file.read_text(encoding="utf-8"), name).data
        for name, file in starting_points().items()
    }
    return [
        {"name": name, "title": spec["title"], "subtitle": spec.get("subtitle", "")}
        for name, spec in specs.items()
    ]


def start_project(name: str, source: str, uploads: Sequence[FileStorage]) -> Path:
    """The new spec. With no `source` and no `uploads` it is the starter deck."""
    folder = Path(checked_name(name, "a project"))
    if _UNSAFE.search(name.strip()):
        raise refusal(f"`{name}` cannot be a folder's name", 'leave out \\ / < > : " | ? * and outer dots')
    if folder.exists():
        raise refusal(f"there is already something called `{folder}` here", "choose another name")
    if source and source not in starting_points():
        raise refusal(f"there is no game `{source}` to start from", "choose another")
    with tempfile.TemporaryDirectory() as scratch:
        try:
            new(folder, _received(uploads, Path(scratch)) if uploads else starting_points().get(source))
        except InputError as error:  # The user knows the files by their own names.
            named = (replace(fault, file=fault.file and Path(fault.file).name) for fault in error.findings)
            raise InputError(*named) from None
    spec = spec_in(folder)
    assert spec
    return spec.absolute()


def _received(uploads: Sequence[FileStorage], scratch: Path) -> Path:
    """What to start from among the files: a spec's folder, the one spreadsheet, or else the pictures."""
    files = []
    for upload in uploads:
        parts = (upload.filename or "").split("/")
        if all(parts) and not any(map(_UNSAFE.search, parts)):
            files.append(path := scratch.joinpath(*parts))
            path.parent.mkdir(parents=True, exist_ok=True)
            upload.save(path)
    if not files:
        raise refusal("none of these files can be used", "choose a spreadsheet, or a folder of pictures")
    top = entries[0] if len(entries := list(scratch.iterdir())) == 1 and entries[0].is_dir() else scratch
    tables = [file for file in files if file.parent == top and is_table_name(file)]
    tables = [table for table in tables if table.suffix.lower() != ".txt"] or tables[: len(files) == 1]
    if spec_in(top) or not tables:
        return top
    if tables[1:]:
        raise refusal("there is more than one spreadsheet among these files", "give one, with its pictures")
    return tables[0]
