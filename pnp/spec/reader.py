"""Reads a game's files into one Document."""

from pathlib import Path

from pnp.diagnostics import Finding, InputError, Place
from pnp.spec.document import Document
from pnp.spec.game import FORMAT
from pnp.spec.text_files import read_text, shown
from pnp.spec.yaml_tree import parse_yaml


def read_document(file: Path) -> tuple[Document, list[Finding]]:
    """Also gives the faults that did not stop the reading."""
    source = read_text(file)
    tree = parse_yaml(source.text, shown(file))
    if not isinstance(tree.data, dict):
        hint = f"a spec starts with the line `format: {FORMAT}`; `pnp new` writes one to start from"
        raise InputError(Place(shown(file), 1).error("not-a-spec", "this is not a game's spec", hint))
    file = file.absolute()
    document = Document(file, file.parent.resolve().name, tree.data, tree.places, [*source.notes], [file])
    return document, tree.faults
