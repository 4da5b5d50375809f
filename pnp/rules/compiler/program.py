"""A compiled rules file: its code, and all that it asks of a spec."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pnp.rules.native.kernels import PREFIX
from pnp.rules.runtime.memory import REGISTERS, SHIFT, TEXT

Constant = int | str | None | tuple["Constant", ...]


class Site(NamedTuple):
    """Where a function can pause. Its frame holds these `variables`, whose names start with `.` if hidden."""

    function: str
    line: int
    variables: tuple[str, ...]


class Ending(NamedTuple):
    """`verb` is `win`, `tie` or `lose`."""

    verb: str
    because: str


@dataclass
class Program:
    """Addresses in `roots` are final. Those in `fixed` count from `roots_end`.

    A key of either is a kind and a name: a `global` variable, the four columns of a `field`, a `rule`,
    a `constant` tuple, the `players`, or a `line` with the flag that it was reached.
    """

    source: str
    text: str = ""
    texts: dict[str, int] = field(default_factory=lambda: {"": 0})
    roots: dict[tuple[str, str], int] = field(default_factory=dict)
    roots_end: int = REGISTERS
    fixed: dict[tuple[str, str], int] = field(default_factory=dict)
    fixed_words: int = 0
    constants: dict[str, Constant] = field(default_factory=dict)
    sites: list[Site] = field(default_factory=list)
    endings: list[Ending] = field(default_factory=list)
    literals: dict[str, int] = field(default_factory=dict)
    """The texts in the designer's file, each with its first line. So too the three below."""
    fields_read: dict[str, int] = field(default_factory=dict)
    fields_set: dict[str, int] = field(default_factory=dict)
    rules_read: dict[str, int] = field(default_factory=dict)
    named: list[tuple[str, str, int]] = field(default_factory=list)
    """A `Pile`, `Board`, `pieces` or `roll`, the text that it was given, and the line."""
    compared: list[tuple[str, str, int]] = field(default_factory=list)
    """A field, a text that it is compared with, and the line."""
    chooses_secretly: bool = False
    top_site: int = 0
    play_site: int = 0

    def text_value(self, text: str) -> int:
        return self.texts.setdefault(text, len(self.texts)) << SHIFT | TEXT

    def root(self, kind: str, name: str, words: int = 1) -> int:
        if (kind, name) not in self.roots:
            self.roots[kind, name] = self.roots_end
            self.roots_end += words
        return self.roots[kind, name]

    def fix(self, kind: str, name: str, words: int = 1) -> str:
        """A stand-in for the address, until the roots are all counted."""
        if (kind, name) not in self.fixed:
            self.fixed[kind, name] = self.fixed_words
            self.fixed_words += words
        return f"FIXED+{self.fixed[kind, name]}"

    def addresses(self, kind: str) -> dict[str, int]:
        fixed = {key: self.roots_end + offset for key, offset in self.fixed.items()}
        return {name: address for (of, name), address in (self.roots | fixed).items() if of == kind}

    def calls(self, *kernels: str) -> bool:
        return any(f"@{PREFIX}{kernel}(" in self.text for kernel in kernels)
