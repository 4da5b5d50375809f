"""The values that a rulebook or a template quotes by their paths, as in `{units.runner.range}`."""

import contextlib
import re

from pnp.diagnostics import InputError
from pnp.spec.model.fields import field_key, quoted
from pnp.spec.model.game import Game
from pnp.spec.model.templates import names_in_templates
from pnp.spec.reading.text_files import beside, read_text

_TESTED = re.compile(r"\s*if\s+([^=!<>]+)")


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
            names += [test[1] if (test := _TESTED.match(name)) else name for name in quoted(source.text)]
    return {field_key(name) for name in names if "." in name}
