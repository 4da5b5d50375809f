"""Picks one element out of an SVG file that holds many, such as a sheet of icons."""

import re
from itertools import pairwise
from xml.etree.ElementTree import Element, SubElement

from pnp.diagnostics import suggest
from pnp.spec.reading.assets import BadAsset

_SVG = "{http://www.w3.org/2000/svg}"
_HIDING = re.compile(r"(display\s*:\s*none|visibility\s*:\s*hidden)\s*;?")


def keep_only(root: Element, name: str, file: str) -> bool:
    """Leaves nothing else to be drawn. Returns whether it is a symbol, whose own view is now the root's."""
    by_id = {element.attrib["id"]: element for element in root.iter() if "id" in element.attrib}
    if name not in by_id:  # As with files' names, a table's `Rare` finds `rare`.
        name = next((key for key in by_id if key.casefold() == name.casefold()), name)
    if name not in by_id:
        raise BadAsset("bad-picture", f"`{file}` has no element with the id `{name}`", suggest(name, by_id))
    parents = {child: parent for parent in root.iter() for child in parent}
    line = [by_id[name]]
    while line[-1] is not root:
        line.append(parents[line[-1]])
    for element in line:  # An editor hides all the layers but the one being worked on.
        element.set("style", _HIDING.sub("", element.get("style", "")))
        element.attrib.pop("display", None)
        element.attrib.pop("visibility", None)
    if not any(element.tag in (f"{_SVG}defs", f"{_SVG}symbol") for element in line):
        for kept, parent in pairwise(line):
            _set_aside(parent, kept)
        return False
    _set_aside(root, None)
    use = SubElement(root, f"{_SVG}use", href=f"#{name}")
    view = re.split(r"[\s,]+", line[0].get("viewBox", "").strip())
    if len(view) != 4:
        return False
    use.attrib.update(width=view[2], height=view[3])
    root.attrib.update(viewBox=f"0 0 {view[2]} {view[3]}", width=view[2], height=view[3])
    return True


def _set_aside(parent: Element, kept: Element | None) -> None:
    """The others go among the definitions, since the kept one may be a clone of one, or use its paint."""
    definitions = Element(f"{_SVG}defs")
    definitions.extend([child for child in parent if child is not kept])
    parent[:] = [definitions] if kept is None else [definitions, kept]
