"""Finds what each name in a rules file stands for: its own functions and variables, and the vocabulary."""

import ast
import functools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import pnp.rules
from pnp.diagnostics import closest, suggest
from pnp.rules.compiler.program import Program
from pnp.rules.compiler.subset import Mistake
from pnp.rules.runtime import memory

TAGS = {
    "Player": memory.PLAYER,
    "Piece": memory.PIECE,
    "Square": memory.SQUARE,
    "Board": memory.BOARD,
    "Pile": memory.PILE,
    "Secret": memory.SECRET,
}
BUILT_IN = (
    *("len", "min", "max", "sum", "any", "all", "abs", "range", "enumerate", "zip", "sorted"),
    *("reversed", "list", "tuple", "bool", "int"),
)
CHOOSING = ("choose", "choose_secretly")
CHANGING_FIELDS = ("square", "turn", "pieces", "tile", "is_playing")
"""Those that the vocabulary sets."""
KEPT_FIELDS = ("seat", "name", "is_playing", "square", "pieces", "tile", "column", "row", "beside")
"""Those that the vocabulary relies on, and that a rules file may not set."""
_INSTEAD = {
    "print": "use `announce`, whose words appear in `pnp replay`",
    **dict.fromkeys(
        ("open", "eval", "exec", "__import__"),
        "a rules file cannot read files or run other code: put your data in the spec or its table",
    ),
    "input": "use `choose`",
    "random": "use `roll`, or shuffle a pile",
    "str": 'put the value in an f-string: f"{value}"',
    "set": "use a list, and `in` to test it",
    "dict": "keep values in lists, or in fields such as `me.coins`",
    "next": "make a list, and take its first item with `[0]`",
    "map": "use a comprehension: `[f(x) for x in xs]`",
    "filter": "use a comprehension: `[x for x in xs if ...]`",
    "round": "numbers are whole: `//` rounds down",
    "divmod": "use `//` and `%`",
}


@dataclass(frozen=True, eq=False)
class Function:
    """`receiver` is the class of a method."""

    node: ast.FunctionDef
    is_vocabulary: bool
    receiver: str = ""

    @property
    def parameters(self) -> list[ast.arg]:
        given = self.node.args
        return [*given.posonlyargs, *given.args, *given.kwonlyargs][self.node.name == "__init__" :]

    @property
    def defaults(self) -> dict[str, ast.expr]:
        given = self.node.args
        pairs = zip(reversed([*given.posonlyargs, *given.args]), reversed(given.defaults), strict=False)
        named = zip(given.kwonlyargs, given.kw_defaults, strict=True)
        return {parameter.arg: default for parameter, default in (*pairs, *named) if default}

    @property
    def title(self) -> str:
        return self.receiver if self.node.name == "__init__" else self.node.name


@dataclass
class Vocabulary:
    functions: dict[str, Function] = field(default_factory=dict)
    methods: dict[str, Function] = field(default_factory=dict)
    fields: set[str] = field(default_factory=set)


@functools.cache
def vocabulary() -> Vocabulary:
    found = Vocabulary()
    for path in sorted((Path(pnp.rules.__file__).parent / "vocabulary").glob("[a-z]*.py")):
        for node in ast.parse(path.read_text("utf-8")).body:
            if isinstance(node, ast.FunctionDef):
                found.functions[node.name] = Function(node, True)
            elif isinstance(node, ast.ClassDef):
                for part in node.body:
                    match part:
                        case ast.FunctionDef("__init__"):
                            found.functions[node.name] = Function(part, True, node.name)
                        case ast.FunctionDef(name) if not name.startswith("_"):
                            found.methods[name] = Function(part, True, node.name)
                        case ast.AnnAssign(ast.Name(name)):
                            found.fields.add(name)
    return found


def assigned(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """The variables that these statements set. A comprehension's are its own."""
    for node in nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif not isinstance(node, ast.ListComp | ast.GeneratorExp | ast.Lambda | ast.FunctionDef):
            yield from assigned(ast.iter_child_nodes(node))


class Names:
    """The top level of one rules file, and the functions that have been called so far."""

    def __init__(self, tree: ast.Module, program: Program) -> None:
        self.program, self.mistakes = program, list[Mistake]()
        self.imports: dict[str, str] = {}
        self.functions: dict[str, Function] = {}
        self.globals = list(dict.fromkeys(assigned(tree.body)))
        self.symbols: dict[Function, str] = {}
        self.entries: dict[Function, int] = {}
        for node in tree.body:
            if isinstance(node, ast.ImportFrom):
                self._import(node)
            elif isinstance(node, ast.FunctionDef):
                if node.name in self.functions or node.name in self.globals:
                    self.mistakes.append(
                        Mistake(node.lineno, f"`{node.name}` is defined twice", "rename one of them")
                    )
                self.functions[node.name] = Function(node, False)
        for part in ast.walk(tree):
            if isinstance(part, ast.Attribute) and isinstance(part.ctx, ast.Store):
                program.fields_set.setdefault(part.attr, part.lineno)
        self.pausing: set[str] = set()
        while more := {name for name, f in self.functions.items() if self.pauses(f.node)} - self.pausing:
            self.pausing |= more
        self.pausing.add("play")

    def _import(self, node: ast.ImportFrom) -> None:
        for alias in node.names:
            if alias.name == "*":
                self.imports |= {name: name for name in pnp.rules.__all__}
            elif alias.name in pnp.rules.__all__:
                self.imports[alias.asname or alias.name] = alias.name
            else:
                message, hint = f"`pnp.rules` has no `{alias.name}`", suggest(alias.name, pnp.rules.__all__)
                self.mistakes.append(Mistake(alias.lineno, message, hint, "unknown-name"))

    def pauses(self, node: ast.AST) -> bool:
        """Whether a choice or a turn can come inside this part of the designer's file."""
        for part in ast.walk(node):
            match part:
                case ast.Attribute(attr=name) if name in CHOOSING:
                    return True
                case ast.Name(name) if name in self.pausing or self.imports.get(name) == "turns":
                    return True
        return False

    def symbol(self, function: Function) -> str:
        """Asking for it has the function compiled."""
        return self.symbols.setdefault(function, f"@f{len(self.symbols)}")

    def field_address(self, name: str) -> int | str:
        changes = name in self.program.fields_set or name in CHANGING_FIELDS
        return (self.program.root if changes else self.program.fix)("field", name, len(memory.THINGS))

    def unknown(self, node: ast.Name, variables: Iterable[str]) -> Mistake:
        name, known = node.id, [*variables, *self.globals, *self.functions, *self.imports, *BUILT_IN]
        if name in pnp.rules.__all__:
            hint = f"add `{name}` to the line `from pnp.rules import ...`"
        elif name in _INSTEAD:
            hint = _INSTEAD[name]
        elif likely := closest(name, [*known, "True", "False", "None"], 0.7):
            hint = f"did you mean `{likely}`?"
        else:
            hint = f'set it first, pass it to this function, or write "{name}" in quotes if it is a word'
        return Mistake(node.lineno, f"these rules have no `{name}`", hint, "unknown-name")
