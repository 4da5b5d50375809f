"""Finds the keys of a designer's layers that change nothing on the page, and an `{n}` that has no value."""

from collections.abc import Callable, Container, Iterator
from typing import NamedTuple

from pnp.diagnostics import Finding
from pnp.draw.templates.design import Design, Part
from pnp.spec.model.fields import GRID_FIELDS, field_key
from pnp.spec.model.layers import Layer
from pnp.spec.model.template_reads import names_tested, styles_open_to


class _Need(NamedTuple):
    """What a layer must have for some keys to matter, and how to say that it lacks it."""

    keys: tuple[str, ...]
    is_met: Callable[[Part], bool]
    lack: str


def _may_have(part: Part, key: str, *values: str) -> bool:
    """Whether the layer, or a style open to it, gives the key: as one of `values`, if there are any."""
    looks = [part.layer, *(part.styles[name] for name in styles_open_to(part.styles, part.layer))]
    given = [getattr(look, key) for look in looks if key in look.model_fields_set]
    return any(value in values if values else value != "none" for value in given)


def _holds_text(part: Part) -> bool:
    return any(inner.layer.text for inner in part.walk())


def _is_stroked(part: Part) -> bool:
    return _may_have(part, "outline") or _may_have(part, "shape", "line")


def _shows_its_edge(part: Part) -> bool:
    return _is_stroked(part) or _may_have(part, "fill") or bool(part.layer.image)


def _arranges(part: Part) -> bool:
    return bool(part.layer.rows or part.layer.columns or part.layer.sequence)


def _takes_colour(part: Part) -> bool:
    return bool(part.layer.paths) or any(
        inner.layer.text or inner.layer.icon or _may_have(inner, "shape", "line") for inner in part.walk()
    )


def _aligns(part: Part) -> bool:
    return any(
        inner.layer.text or inner.layer.image or inner.layer.icon or _arranges(inner) for inner in part.walk()
    )


def _has_corners(part: Part) -> bool:
    is_oblong = not _may_have(part, "shape") or _may_have(part, "shape", "rectangle", "piece")
    return is_oblong and _shows_its_edge(part)


_TYPE_KEYS = ("font", "size_pt", "min_size_pt", "bold", "italic", "capitals", "tracking_mm", "line_height")
_NEEDS = (
    _Need(_TYPE_KEYS, _holds_text, "holds no `text`"),
    _Need(("text_outline", "text_shadow"), _holds_text, "holds no `text`"),
    _Need(
        ("shadow",),
        lambda part: _may_have(part, "fill") or bool(part.layer.image),
        "has no `fill` or `image` to cast one; `text_shadow` is for words",
    ),
    _Need(("colour",), _takes_colour, "has no text, icon, line or paths of its own; `fill` colours a shape"),
    _Need(("align", "valign"), _aligns, "holds nothing to align; `left` and `top` move a layer"),
    _Need(("outline_width_mm", "dashed"), _is_stroked, "has no `outline`"),
    _Need(("fill",), lambda part: part.layer.shape != "line", "is a line, which takes a `colour`"),
    _Need(
        ("shape",),
        lambda part: _shows_its_edge(part) or bool(part.layer.contents),
        "has no `fill` or `outline`",
    ),
    _Need(("radius_mm",), _has_corners, "is no rectangle with a `fill`, an `outline` or an `image`"),
    _Need(("padding",), lambda part: bool(part.layer.contents), "holds nothing; `margin` shrinks a shape"),
    _Need(("gap_mm",), _arranges, "has no `rows`, `columns`, `repeat` or `grid`"),
    _Need(("fit", "crop"), lambda part: bool(part.layer.image or part.layer.icon), "has no `image`"),
    _Need(("bleed_mm",), lambda part: bool(part.layer.image), "has no `image`"),
    _Need(("path_width_mm", "path_edge"), lambda part: bool(part.layer.paths), "has no `paths: yes`"),
)


def idle_layer_keys(design: Design) -> Iterator[Finding]:
    """A warning for each. One typed layer may change several inherited ones, and need matter to just one."""
    typed: dict[object, list[Part]] = {}
    for part in design.root.walk():
        if part.place.line and part.typed_keys:
            typed.setdefault(part.path, []).append(part)
    for parts in typed.values():
        for need in _NEEDS:
            attributes = [key for key in need.keys if key in parts[0].typed_keys]
            for attribute in attributes if attributes and not any(map(need.is_met, parts)) else ():
                key = Layer.model_fields[attribute].alias or attribute
                message = f"`{key}` does nothing here: the layer {need.lack}"
                yield parts[0].place.warning(
                    "no-effect", message, "remove it, or move it to the layer that it is for"
                )


def idle_counters(part: Part, fields: Container[str], given: tuple[str, ...] = ()) -> Iterator[Finding]:
    """A warning for each `n`, `row` or `column` that is always blank, as no repeat or grid gives it.

    `fields` are the keys of the items' own fields, and `given` is what the layers around this one give.
    """
    layer, counters = part.layer, ("n", *GRID_FIELDS)
    inside = counters if layer.grid is not None else (*given, "n") if layer.repeat is not None else given
    tested = set(map(field_key, names_tested(layer)))
    for name in counters if part.place.line else ():
        if name in fields or name in given or _is_part_of_a_field(part, name, fields):
            continue
        if name in inside and name in tested:
            message = f"`{name}` is blank in this condition, which decides for all the copies at once"
            yield part.place.warning("no-effect", message, "move the condition to a layer in its `layers`")
        elif name not in inside and name in (*tested, *part.shows):
            hint = "give this layer, or one around it, a " + (
                "`repeat` or a `grid`" if name == "n" else "`grid`"
            )
            yield part.place.warning("no-effect", f"`{name}` is always blank here", hint)
    for child in part.children:
        yield from idle_counters(child, fields, inside)


def _is_part_of_a_field(part: Part, name: str, fields: Container[str]) -> bool:
    """As `row` is of `{row-colour}`."""
    return any(read in fields and name in read.split("_") for read in part.own_reads)
