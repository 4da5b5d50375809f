"""The `lookups` and `replace` sections, which turn what a table holds into what a piece shows."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated

from pydantic import AfterValidator

from pnp.spec.model.values import BadValue, OptionalText, Text

MAX_ENTRIES = 500
MAX_ENTRY_LENGTH = 1000
MAX_REPLACEMENT_LENGTH = 100
_IN_COLOUR = "\ufe0f"  # Keyboards differ on whether it follows an emoji.


def _within(max_length: int) -> AfterValidator:
    def checked(entries: dict[str, str]) -> dict[str, str]:
        if len(entries) > MAX_ENTRIES:
            raise BadValue(
                f"this has {len(entries):,} entries", f"the most is {MAX_ENTRIES}; use a table's column"
            )
        for key, value in entries.items():
            if not key.replace(_IN_COLOUR, "").strip():
                raise BadValue("an entry has a blank name", "remove it", (key,))
            if max(len(key), len(value)) > max_length:
                raise BadValue("this entry is too long", f"the most is {max_length:,} characters", (key,))
        return entries

    return AfterValidator(checked)


Lookup = Annotated[dict[Text, OptionalText], _within(MAX_ENTRY_LENGTH)]
Replacements = Annotated[dict[Text, OptionalText], _within(MAX_REPLACEMENT_LENGTH)]


def replacer(replacements: Mapping[str, str]) -> Callable[[str], str]:
    """Makes the replacements in a text, in one pass: the longest first, and a word only where it is whole."""
    if not replacements:
        return str
    new = {old.replace(_IN_COLOUR, ""): text for old, text in replacements.items()}

    def pattern(old: str) -> str:
        before = r"(?<![\w:\[])(?<!\[/)" if re.match(r"\w", old, re.ASCII) else ""
        after = r"(?!\w)" if re.match(r"\w", old[-1], re.ASCII) else ""
        return before + "".join(f"{re.escape(letter)}{_IN_COLOUR}?" for letter in old) + after

    any_old = re.compile(rf"(?<!\\)(?:{'|'.join(map(pattern, sorted(new, key=len, reverse=True)))})")
    return lambda text: any_old.sub(lambda found: new[found[0].replace(_IN_COLOUR, "")], text)
