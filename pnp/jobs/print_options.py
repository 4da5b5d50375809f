"""Settles how to print. An option beats the printer's settings file, which beats the spec's `print`."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from pnp.diagnostics import NOWHERE, Finding, InputError, Place
from pnp.files import write_atomically
from pnp.jobs.sheet_layouts import MAX_LAYOUT_BYTES, layout_file
from pnp.sheets.paper import printable_area
from pnp.spec.editing.changes import as_typed
from pnp.spec.model.document import Document
from pnp.spec.model.game import Game
from pnp.spec.model.papers import paper_title
from pnp.spec.model.printing import MIN_PRINTABLE_MM, Printer, PrintOptions
from pnp.spec.model.sheet_layout import SheetLayout
from pnp.spec.model.values import Size, SpecModel
from pnp.spec.reading.model_errors import faults_from
from pnp.spec.reading.text_files import MB, read_text, shown
from pnp.spec.reading.yaml_tree import parse_yaml

Model = TypeVar("Model", bound=SpecModel)


def option_named(key: str) -> str:
    return "--" + key.replace("_", "-")


def settings_file() -> Path:
    if named := os.environ.get("PNP_SETTINGS"):
        return Path(named)
    from platformdirs import user_config_path

    return user_config_path("pnp-tabletop", appauthor=False) / "printer.yaml"


def print_options(game: Game | None, given: Mapping[str, Any]) -> tuple[PrintOptions, list[Finding]]:
    """`given` holds options as typed, such as `{"bleed": "3mm"}`. The findings say which settings apply."""
    chosen = _chosen(_validated(PrintOptions, _as_document(given)))
    settings = _read_settings()
    saved = _chosen(_validated(Printer, settings))
    options = PrintOptions().model_copy(update=(_chosen(game.printing) if game else {}) | saved | chosen)
    overridden = {key for key, value in given.items() if value is not None}
    if game and options.sheet_layout.lower() != "none":
        options = _on_its_layout(options, game, chosen)
        overridden.add("paper")
    _refuse_small_paper(options, game.place("print") if game and not chosen | saved else NOWHERE)
    used = ", ".join(f"{key} {value}" for key, value in settings.data.items() if key not in overridden)
    hint = "an option overrides one; delete the file to forget them all"
    note = Place(shown(settings.file)).finding(
        "note",
        "printer-settings",
        f"your settings apply: {used}",
        hint,
        page_hint="delete the file to forget them",
    )
    return options, [note] if used else []


def _on_its_layout(options: PrintOptions, game: Game, chosen: Mapping[str, Any]) -> PrintOptions:
    """Reads the sheet layout, which settles the paper."""
    name, is_option = options.sheet_layout, "sheet_layout" in chosen
    place = Place(excerpt=f"--sheet-layout {name}") if is_option else game.place("print", "sheet_layout")
    file = layout_file(name, None if is_option else game.folder, place)
    document = _read_keys(file, "a sheet layout", "write lines such as `columns: 3`", MAX_LAYOUT_BYTES)
    layout = _validated(SheetLayout, document)
    if paper_title(chosen.get("paper", layout.paper)) != paper_title(layout.paper):
        message = f"this layout is for {paper_title(layout.paper)} paper, not {paper_title(options.paper)}"
        page_hint = f"choose {paper_title(layout.paper)} paper"
        raise InputError(place.error("options-conflict", message, "leave out --paper", page_hint=page_hint))
    return options.on_layout(layout)


def printable_size(game: Game) -> Size:
    """The largest piece that a page holds, on the paper that the game prints on by default."""
    return printable_area(print_options(game, {})[0]).size


def save_settings(given: Mapping[str, Any]) -> Path:
    """Adds these to the settings file."""
    added = _as_document(given)
    _validated(Printer, added)
    settings = _read_settings().data | added.data
    lines = ["# This printer's settings, from `pnp calibrate`.", *_yaml_lines(settings), ""]
    write_atomically(settings_file(), "\n".join(lines).encode())
    return settings_file()


def _yaml_lines(settings: Mapping[str, Any]) -> Iterator[str]:
    for key, value in settings.items():
        yield f"{key}: [{', '.join(value)}]" if isinstance(value, list) else f"{key}: {value}"


def _as_document(given: Mapping[str, Any]) -> Document:
    data = {key: as_typed(value) for key, value in given.items() if value is not None}
    document = Document(Path(), "", data, {(): NOWHERE})
    for key, value in data.items():
        document.places[key,] = Place(excerpt=f"{option_named(key)} {value}")
    return document


def _read_settings() -> Document:
    file = settings_file()
    if not os.path.isfile(file):  # noqa: PTH113  Unlike Path.is_file, it never raises.
        return Document(file, "", {})
    return _read_keys(file, "a printer's settings", "write lines such as `scale: 99%`, or delete the file")


def _read_keys(file: Path, what: str, hint: str, most_bytes: int = MB) -> Document:
    tree = parse_yaml(read_text(file, most_bytes).text, shown(file))
    if not isinstance(tree.data, dict | None):
        raise InputError(Place(shown(file), 1).error("bad-value", f"this file does not hold {what}", hint))
    if tree.faults:
        raise InputError(*tree.faults)
    return Document(file, "", tree.data or {}, tree.places)


def _validated(model: type[Model], document: Document) -> Model:
    try:
        if not (document.data or any(field.is_required() for field in model.model_fields.values())):
            return model.model_construct()  # Spares pydantic building a validator.
        return model.model_validate(document.data)
    except ValidationError as error:
        faults = faults_from(error, model, document.data, document)
        raise InputError(*(fault.finding for fault in faults)) from error


def _chosen(model: SpecModel) -> dict[str, Any]:
    return {name: getattr(model, name) for name in model.model_fields_set}


def _refuse_small_paper(options: PrintOptions, place: Place) -> None:
    room_mm = min(printable_area(options).size)
    if room_mm < MIN_PRINTABLE_MM:
        message = (
            f"{paper_title(options.paper)} paper with a margin of {options.margin_mm:g} mm leaves "
            f"{max(room_mm, 0):.4g} mm to print on, and the least is {MIN_PRINTABLE_MM} mm"
        )
        raise InputError(place.error("paper-too-small", message, "choose larger paper or less margin"))
