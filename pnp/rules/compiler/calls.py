"""Compiles calls: of Python's few functions, of the vocabulary, and of the designer's own."""

import ast

from pnp.diagnostics import suggest
from pnp.rules.compiler.code import Word
from pnp.rules.compiler.expressions import constant_of, whole
from pnp.rules.compiler.loops import LOOPERS, Loops, arguments
from pnp.rules.compiler.names import CHOOSING, TAGS, Function, vocabulary
from pnp.rules.compiler.program import Ending, Site
from pnp.rules.compiler.subset import Mistake, outside
from pnp.rules.runtime.memory import NONE, PLAYER, TUPLE, At

_LIST_METHODS = {
    "append": ("append", "item"),
    "extend": ("extend", "items"),
    "insert": ("insert", "index", "item"),
    "pop": ("pop", "index"),
    "remove": ("remove", "item"),
    "index": ("index_of", "item"),
    "count": ("count_of", "item"),
    "clear": ("clear",),
    "reverse": ("reverse",),
    "copy": ("copy_list",),
}
"""Each one's kernel, and then its parameters."""
_NAMING = ("Pile", "Board", "pieces", "roll", "roll_secretly")


class Calls(Loops):
    def call(self, node: ast.Call) -> Word:
        if isinstance(node.func, ast.Attribute):
            return self._method(node, node.func)
        if name := self.provided(node.func):
            return self._provided(node, name)
        if isinstance(node.func, ast.Name):
            name = node.func.id
            if self.slot_of(name) or name in self.names.globals:
                hint = "rename the variable, or take an item with square brackets"
                raise Mistake(node.lineno, f"`{name}` is a variable here, and cannot be called", hint)
            if name in self.names.functions:
                return self._function(self.names.functions[name], node)
        self.value(node.func)
        raise outside(node, "call this", "call a function by its name")

    def _provided(self, node: ast.Call, name: str) -> Word:
        code = self.code
        match name:
            case "kernel":
                return code.checked(str(constant_of(node.args[0])), *self.values(node.args[1:]))
            case "len" | "abs" | "int":
                word = self.value(arguments(node, name, ("value",), 1)["value"])
                if name == "int":
                    return code.checked("subtract", word, whole(0))
                return code.checked("size" if name == "len" else "magnitude", word)
            case "bool":
                test = arguments(node, name, ("value",), 1)["value"]
                return self.value(ast.IfExp(test, ast.Constant(True), ast.Constant(False)))
            case "range":
                return code.checked("make_range", *self.range_limits(node))
            case "list" | "tuple":
                made = self.gathered(arguments(node, name, ("items",), 0).get("items", ast.Tuple([])))
                return made if name == "list" else code.checked("copied", made, TUPLE)
            case "sorted":
                return self.sorted(node)
            case "sum":
                return self.summed(node)
            case "any" | "all":
                return self.any_or_all(node, name)
            case "min" | "max":
                return self.least_or_most(node, name)
            case "win" | "tie" | "lose":
                return self._end(node, name)
            case "announce":
                return code.checked(
                    "announce", self.value(_worded(arguments(node, name, ("words",), 1)["words"]))
                )
        if name in LOOPERS:
            hint = "use it straight after `for ... in`" + ", or inside `list(...)`" * (name != "turns")
            raise outside(node, f"keep `{name}(...)` as a value", hint)
        if name not in vocabulary().functions:
            raise Mistake(node.lineno, f"`{name}` cannot be called", "leave out the brackets")
        return self._function(vocabulary().functions[name], node)

    def _end(self, node: ast.Call, verb: str) -> Word:
        rest = ast.copy_location(ast.Call(node.func, [] if verb == "win" else node.args, node.keywords), node)
        because = arguments(rest, verb, ("because",), 0).get("because", ast.Constant(""))
        if not (isinstance(because, ast.Constant) and isinstance(because.value, str)):
            raise Mistake(
                node.lineno, "`because` must be plain words", f'write `{verb}(because="time ran out")`'
            )
        if verb == "win" and not node.args:
            raise Mistake(node.lineno, "`win` needs a player", "write `win(me)`, or `tie()` for a draw")
        if (ending := Ending(verb, because.value)) not in self.program.endings:
            self.program.endings.append(ending)
        winners: Word = NONE
        if verb == "win":
            is_one = len(node.args) == 1 and not isinstance(node.args[0], ast.Starred)
            winners = self.value(node.args[0]) if is_one else self.display(node.args, TUPLE)
        return self.code.checked(
            "end_game", winners, self.program.endings.index(ending) << 1 | (verb == "lose")
        )

    def _method(self, node: ast.Call, method: ast.Attribute) -> Word:
        code, name = self.code, method.attr
        if name in _LIST_METHODS:
            kernel, *parameters = _LIST_METHODS[name]
            given = list(arguments(node, name, parameters, 0 if name == "pop" else len(parameters)).values())
            if name == "extend" and isinstance(given[0], ast.GeneratorExp):
                given = [ast.copy_location(ast.ListComp(given[0].elt, given[0].generators), node)]
            words = self.values([method.value, *given])
            return code.checked(kernel, *words, *[whole(-1)] * (len(parameters) - len(given)))
        if name == "sort":
            named = arguments(node, name, ("key", "reverse"), 0)
            items, backward = self.values([method.value, named.get("reverse", ast.Constant(False))])
            self.sort(code.checked("changeable", items), named.get("key"), backward)
            return NONE
        if name in CHOOSING:
            return self._choose(node, method)
        if name not in vocabulary().methods:
            hint = suggest(name, [*vocabulary().methods, *_LIST_METHODS, "sort"])
            raise Mistake(node.lineno, f"nothing has a `.{name}(...)`", hint, "unknown-name")
        return self._function(vocabulary().methods[name], node, method.value)

    def _choose(self, node: ast.Call, method: ast.Attribute) -> Word:
        code, given = self.code, arguments(node, method.attr, ("prompt", "options", "otherwise"), 2)
        if not self.can_pause:
            raise outside(node, "choose outside a function", "move it into `play()`")
        given |= {"prompt": _worded(given["prompt"]), "options": self.only_read(given["options"])}
        player, *words = self.values([method.value, *given.values()])
        by_name = {"otherwise": NONE} | dict(zip(given, words, strict=True))
        offered = (by_name[name] for name in ("prompt", "options", "otherwise"))
        is_secret = CHOOSING.index(method.attr)
        self.program.chooses_secretly |= bool(is_secret)
        code.checked("offer", code.checked("expect", player, PLAYER), *offered, is_secret)
        code.pause()
        return code.peek(At.RESULT.value)

    def _function(self, function: Function, node: ast.Call, receiver: ast.expr | None = None) -> Word:
        code, defaults = self.code, function.defaults
        names = [parameter.arg for parameter in function.parameters]
        asked = names[bool(receiver) :]
        given = arguments(node, function.title, asked, 0)
        if missing := [name for name in asked if name not in given and name not in defaults]:
            usage = f"write `{function.title}({', '.join(asked)})`"
            raise Mistake(node.lineno, f"`{function.title}` needs `{missing[0]}`", usage)
        if self.is_own and function.is_vocabulary and function.title in _NAMING:
            first = given.get(asked[0], defaults.get(asked[0]))
            if isinstance(first, ast.Constant) and isinstance(first.value, str):
                self.program.named.append((function.title, first.value, node.lineno))
        given = ({names[0]: receiver} if receiver else {}) | given
        by_name = dict(zip(given, self.values(list(given.values())), strict=True))
        words = [
            by_name[name] if name in by_name else self._default(function, defaults[name]) for name in names
        ]
        symbol = self.names.symbol(function)
        if function.is_vocabulary or function.node.name not in self.names.pausing:
            depth = 0 if self.can_pause else code.emit("add i64 %depth, 1")
            passed = "".join(f", i64 {word}" for word in words)
            return code.unless_stopped(code.emit(f"call i64 {symbol}(ptr %s, i64 {depth}{passed})"))
        if not self.can_pause:
            raise outside(node, "choose or take turns outside a function", "move it into `play()`")
        code.pause(self.entry_site(function), tuple(words))
        return code.peek(At.RESULT.value)

    def entry_site(self, function: Function) -> int:
        if function not in self.names.entries:
            self.names.entries[function] = len(self.program.sites)
            parameters = tuple(parameter.arg for parameter in function.parameters)
            self.program.sites.append(Site(function.node.name, function.node.lineno, parameters))
        return self.names.entries[function]

    def _default(self, function: Function, node: ast.expr) -> Word:
        if function.is_vocabulary and isinstance(node, ast.Name):
            return self.code.peek(self.program.fix("players", ""))
        try:
            return self.constant(constant_of(node), node.lineno * (not function.is_vocabulary))
        except ValueError:
            raise outside(
                node, "have such a default", "use a plain number or text, True, False or None"
            ) from None

    def expect_kinds(self) -> None:
        """Checks what is passed to a function of the vocabulary."""
        for parameter in self.function.parameters:
            kind = ast.unparse(parameter.annotation) if parameter.annotation else self.function.receiver
            if kind in TAGS:
                self.code.checked("expect", self.code.load(self.scopes[0][parameter.arg]), TAGS[kind])


def _worded(node: ast.expr) -> ast.expr:
    """An f-string is kept as a tuple of its parts, after a None that marks it as words."""
    if not isinstance(node, ast.JoinedStr):
        return node
    parts: list[ast.expr] = [ast.Constant(None)]
    for part in node.values:
        if isinstance(part, ast.FormattedValue) and (part.format_spec or part.conversion != -1):
            raise outside(node, "format a value in an f-string", "put just the value in the braces")
        parts.append(part.value if isinstance(part, ast.FormattedValue) else ast.Constant(constant_of(part)))  # type: ignore[arg-type]
    return ast.copy_location(ast.Tuple(parts, ast.Load()), node)
