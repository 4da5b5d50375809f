"""How a layer looks for one item: whether it shows, and its own keys over its styles over its parent's."""

from pnp.diagnostics import suggest
from pnp.draw.templates.design import Part
from pnp.spec.model.fields import Fields
from pnp.spec.model.layers import Lettering, Style
from pnp.spec.model.paints import Gradient, parse_fill, parse_paint
from pnp.spec.model.templates import named
from pnp.spec.model.values import BadValue, Colour

PLAIN = Style.model_construct()


def is_shown(part: Part, fields: Fields) -> bool:
    layer = part.layer
    if not (layer.conditions or layer.unless):
        return True
    return all(test.is_met(fields.work_out) for test in layer.conditions) and not any(
        test.is_met(fields.work_out) for test in layer.unless
    )


def fill_of(text: str, fields: Fields) -> Colour | Gradient | None:
    return None if text == "none" else parse_fill(fields.fill(text))


def paint_of(text: str, fields: Fields) -> Colour | None:
    return None if text == "none" else parse_paint(fields.fill(text))


class Looks:
    """Gives the same Style object for the same look, so that its identity can serve as a key."""

    def __init__(self) -> None:
        self._known: dict[tuple[Part, int, tuple[str, ...]], Style] = {}

    def of(self, part: Part, parent: Style, fields: Fields) -> Style:
        names = tuple(map(fields.fill, part.layer.style))
        if (look := self._known.get(key := (part, id(parent), names))) is None:
            look = self._known[key] = _merged(part, parent, names)
        return look


def _merged(part: Part, parent: Style, style_names: tuple[str, ...]) -> Style:
    # The painter hands `colour` down already worked out, as it may quote a field.
    handed_down = {key: getattr(parent, key) for key in Lettering.model_fields if key != "colour"}
    values: dict[str, object] = {}
    for style in (*(_style(part, name) for name in style_names if name.strip()), part.layer):
        values |= {key: getattr(style, key) for key in style.model_fields_set if key in Style.model_fields}
    if values.get("shape") and not part.children:
        handed_down |= {"align": "centre", "valign": "middle"}
    return PLAIN.model_copy(update=handed_down | values)


def _style(part: Part, name: str) -> Style:
    if (spelling := named(name, part.styles)) is None:
        raise BadValue(f"there is no style called `{name}`", suggest(name, part.styles))
    return part.styles[spelling]
