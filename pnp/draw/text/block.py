"""Text that has been set, and what went wrong with it."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from pnp.diagnostics import Finding, Place
from pnp.draw.drawing import Mark
from pnp.draw.geometry import Box

_MAX_LETTERS_NAMED = 5


class TextBlock(NamedTuple):
    """Text that has been set, with anything that went wrong.

    `box` is the room that the text took, and `size_pt` its size after any shrinking.
    """

    marks: tuple[Mark, ...]
    box: Box
    size_pt: float
    font: str
    overflows: bool
    missing: tuple[str, ...]
    cut_words: tuple[str, ...]

    @property
    def is_sound(self) -> bool:
        """Whether it has no findings: a quick test, before the work of looking up a Place."""
        return not (self.overflows or self.missing or self.cut_words)

    def findings(self, place: Place, what: str) -> tuple[Finding, ...]:
        """Tells what went wrong.

        `what` names the text for its author, such as "the `title` of card `Moth`".
        """
        findings = list(missing_glyphs(self.missing, self.font, place, what))
        if self.overflows:
            message = f"{what} does not fit its box at {self.size_pt:g} pt"
            hint = "shorten it, make the box larger, or allow a smaller size"
            findings.append(place.error("text-overflow", message, hint))
        elif self.cut_words:
            message = f"{what} has a word wider than its box, split over lines: `{self.cut_words[0][:60]}`"
            hint = "put a space or a hyphen where it may break"
            findings.append(place.warning("word-split", message, hint))
        return tuple(findings)


def missing_glyphs(letters: Sequence[str], font: str, place: Place, what: str) -> tuple[Finding, ...]:
    """The finding for letters that no font has, if there are any."""
    if not letters:
        return ()
    distinct = list(dict.fromkeys(letters))
    named = ", ".join(map(_described, distinct[:_MAX_LETTERS_NAMED]))
    if more := len(distinct[_MAX_LETTERS_NAMED:]):
        named += f" and {more} more"
    message = f"{what} has {named}, which neither the font {font} nor any fallback can draw"
    hint = "list a font that has it under `fonts` in the spec"
    if symbols := [letter for letter in distinct if unicodedata.category(letter[0]) == "So"]:
        swap = f'`replace: {{"{symbols[0]}": ":star:"}}`'
        hint = f"use an icon in its place, as with {swap}, or {hint}; colour emoji cannot print"
    typed_hint = hint.replace("in the spec", "in the spec (`pnp new` makes one for a spreadsheet)")
    return (place.error("missing-glyph", message, typed_hint, page_hint=hint),)


def _described(letter: str) -> str:
    return f"`{letter}` (U+{ord(letter[0]):04X} {unicodedata.name(letter[0], 'unnamed').lower()})"
