"""Writes one function in LLVM's text, and makes it able to pause.

Variables live in the processor. At a pause, those that are still needed go into a frame in the world, and
are read back on resuming. So a paused game holds nothing stale, which could betray a secret.
"""

from dataclasses import dataclass, field
from itertools import count

from pnp.rules.compiler.program import Program, Site
from pnp.rules.native.kernels import PREFIX

Word = str | int
"""A register or a constant."""


@dataclass
class _Block:
    lines: list[str] = field(default_factory=list)
    reads: set[str] = field(default_factory=set)
    writes: set[str] = field(default_factory=set)
    leads_to: list[str] = field(default_factory=list)


def _call(kernel: str, *words: Word) -> str:
    return f"call i64 @{PREFIX}{kernel}({', '.join(['ptr %s', *(f'i64 {word}' for word in words)])})"


def pushing(register: str, site: int, words: list[str]) -> list[str]:
    fills = (_call("fill", register, place, word) for place, word in enumerate(words, 1))
    return [f"{register} = {_call('push_frame', site, len(words))}", *fills]


class Code:
    """`line` is the designer's line that is being compiled, or 0 in the vocabulary."""

    def __init__(self, program: Program, function: str) -> None:
        self.program, self.function, self.line = program, function, 0
        self.sites: dict[int, str] = {}
        self._numbers, self._slots = count(), dict[str, str]()
        self._blocks, self._stops = dict[str, _Block](), set[int]()
        self._pauses: list[tuple[int, _Block]] = []
        self.start("begin")

    def label(self) -> str:
        return f"b{next(self._numbers)}"

    def slot(self, name: str = "") -> str:
        """A new variable. One with no name is the compiler's own."""
        name = name if name and name not in self._slots else f"{name}.{next(self._numbers)}"
        self._slots[name] = f"%v{len(self._slots)}"
        return name

    def start(self, label: str) -> None:
        self._block = self._blocks[label] = _Block()

    def add(self, *lines: str) -> None:
        self._block.lines += lines

    def register(self) -> str:
        return f"%r{next(self._numbers)}"

    def emit(self, text: str) -> str:
        self.add(f"{(register := self.register())} = {text}")
        return register

    def load(self, slot: str) -> str:
        if slot not in self._block.writes:
            self._block.reads.add(slot)
        return self.emit(f"load i64, ptr {self._slots[slot]}")

    def store(self, slot: str, word: Word) -> None:
        self._block.writes.add(slot)
        self.add(f"store i64 {word}, ptr {self._slots[slot]}")

    def kept(self, word: Word, name: str = "") -> str:
        self.store(slot := self.slot(name), word)
        return slot

    def _address(self, address: Word) -> str:
        return self.emit(f"getelementptr inbounds i64, ptr %s, i64 {address}")

    def peek(self, address: Word) -> str:
        return self.emit(f"load i64, ptr {self._address(address)}")

    def poke(self, address: Word, word: Word) -> None:
        self.add(f"store i64 {word}, ptr {self._address(address)}")

    def call(self, kernel: str, *words: Word) -> str:
        return self.emit(_call(kernel, *words))

    def checked(self, kernel: str, *words: Word) -> str:
        return self.unless_stopped(self.call(kernel, *words))

    def unless_stopped(self, result: str) -> str:
        self._stops.add(self.line)
        self.branch(self.differs(result, 0), onward := self.label(), f"stop{self.line}")
        self.start(onward)
        return result

    def differs(self, one: Word, other: Word) -> str:
        return self.emit(f"icmp ne i64 {one}, {other}")

    def branch(self, condition: str, if_so: str, if_not: str) -> None:
        self._block.leads_to += [if_so, if_not]
        self.add(f"br i1 {condition}, label %{if_so}, label %{if_not}")

    def jump(self, target: str, then: str | None = None) -> None:
        self._block.leads_to.append(target)
        self.add(f"br label %{target}")
        self.start(then or self.label())

    def leave(self, word: Word) -> None:
        self.add(f"ret i64 {word}")
        self.start(self.label())

    def pause(self, callee_site: int | None = None, arguments: tuple[Word, ...] = ()) -> None:
        """Returns to `run`, which first runs the callee if there is one. No register outlives this."""
        site, before, after = len(self.program.sites), self._block, self.label()
        self.program.sites.append(Site(self.function, self.line, ()))
        self.sites[site] = after
        self._pauses.append((site, before))
        before.leads_to.append(after)
        self.add("SAVE")
        if callee_site is not None:
            self.add(*pushing(self.register(), callee_site, list(map(str, arguments))))
        self.add("ret i64 1")
        self.start(after)

    def _needed(self) -> dict[str, set[str]]:
        """The variables that may be read before they are written, from the start of each block."""
        needed = {label: set(block.reads) for label, block in self._blocks.items()}
        is_growing = bool(self._pauses)
        while is_growing:
            is_growing = False
            for label, block in reversed(self._blocks.items()):
                later = set().union(*(needed.get(target, ()) for target in block.leads_to)) - block.writes
                is_growing |= not later <= needed[label]
                needed[label] |= later
        return needed

    def text(self, head: str, entry_site: int | None) -> str:
        """A function that can pause has an `entry_site`, and is entered at any of its sites."""
        self.add("unreachable")
        needed = self._needed()
        for site, before in self._pauses:
            names = [name for name in self._slots if name in needed[self.sites[site]]]
            self.program.sites[site] = self.program.sites[site]._replace(variables=tuple(names))
            saved = [self.register() for _ in names]
            saving = [
                f"{word} = load i64, ptr {self._slots[name]}" for word, name in zip(saved, names, strict=True)
            ]
            at = before.lines.index("SAVE")
            before.lines[at : at + 1] = [*saving, *pushing(self.register(), site, saved)]
            for place, name in enumerate(names, 1):
                word = self.register()
                reading = (
                    f"{word} = {_call('filled', '%frame', place)}",
                    f"store i64 {word}, ptr {self._slots[name]}",
                )
                self._blocks[self.sites[site]].lines[:0] = reading
        cases = " ".join(f"i64 {site}, label %{label}" for site, label in self.sites.items())
        lines = [f"{head} {{", *(f"{slot} = alloca i64" for slot in self._slots.values())]
        lines.append("br label %begin" if entry_site is None else f"switch i64 %site, label %begin [{cases}]")
        for label, block in self._blocks.items():
            lines += [f"{label}:", *block.lines]
        lines += (f"stop{line}:\nbr label %stopped" for line in sorted(self._stops))
        if self._stops:
            which = ", ".join(f"[{line}, %stop{line}]" for line in sorted(self._stops))
            noting = [_call("stop_at", "%line")] * any(self._stops)
            lines += ["stopped:", f"%line = phi i64 {which}", *noting, "ret i64 0"]
        return "\n".join([*lines, "}"])
