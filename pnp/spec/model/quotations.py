"""The values that a rulebook or a template quotes by their paths, as in `{units.runner.range}`."""

import contextlib
import re

from pnp.diagnostics import InputError
from pnp.spec.model.expressions import names_in
from pnp.spec.model.fields import expressions_in, field_key, quoted
from pnp.spec.model.game import Game
from pnp.spec.model.template_reads import names_in_templates
from pnp.spec.reading.text_files import beside, read_text

_REPEATED = re.compile(r"\{\s*each\s+([^{}]+?)\s*\}")
_IN_A_TEST = re.compile(r"^\s*if\s+|[=!<>]+")


def paths_quoted(game: Game) -> set[str]:
    """Each as its `field_key`."""
    items = (item for component in game.components.values() for item in component.items.values())
    names = [
        *names_in_templates(game),
        *(name for item in items for text in item.fields.values() for name in quoted(text)),
    ]
    with contextlib.suppress(InputError):  # Typesetting the rulebook reports these.
        if game.rulebook:
            file = beside(game.folder, game.rulebook, game.place("rulebook"))
            source = read_text(file, encoding=game.document.encoding)
            sides = (side for braces in expressions_in(source.text) for side in _IN_A_TEST.split(braces))
            names += [name for side in sides for name in names_in(side.strip())]
            for component in _REPEATED.findall(source.text):
                fields = [name.removeprefix("item.") for name in names if name.startswith("item.")]
                keys = game.components[component].items if component in game.components else ()
                names += [f"{component}.{key}.{field}" for key in keys for field in fields]
    return {field_key(name) for name in names if "." in name}
