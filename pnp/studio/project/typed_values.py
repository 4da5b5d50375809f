"""A spec's value as the text of a box in the page, and back."""

from typing import Any

from pnp.spec.editing.changes import option_value
from pnp.spec.editing.yaml_edits import flow_text


def as_text(value: Any) -> str:
    """A list or a mapping is shown as it would be typed on one line of the spec."""
    return flow_text(value) if isinstance(value, list | dict) else value or ""


def from_text(text: str, *, is_structured: bool) -> Any:
    """Only a value that `is_structured` is read as YAML, so a card's text may start with a bracket."""
    return option_value(text.strip()) if is_structured else text.strip()
