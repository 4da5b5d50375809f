"""Compiles a function's statements."""

import ast
from collections.abc import Sequence

from pnp.rules.compiler.calls import Calls
from pnp.rules.compiler.code import Word
from pnp.rules.compiler.expressions import OPERATORS
from pnp.rules.compiler.loops import Item
from pnp.rules.compiler.names import Function, Names, assigned, vocabulary
from pnp.rules.compiler.subset import Mistake, outside
from pnp.rules.runtime.memory import NONE, At

TOP_LEVEL = "the top level"
"""The name of the function that sets the file's constants."""


class FunctionCompiler(Calls):
    def __init__(self, names: Names, function: Function) -> None:
        super().__init__(names, function)
        self.loops: list[tuple[str, str]] = []

    def text(self) -> str:
        code, function, node = self.code, self.function, self.function.node
        code.line = node.lineno * self.is_own
        parameters = [parameter.arg for parameter in function.parameters]
        if len(set(parameters)) < len(parameters):
            self.names.mistakes.append(
                Mistake(node.lineno, "two parameters share a name", "rename one of them")
            )
        for name in dict.fromkeys([*parameters, *assigned(node.body)]) if node.name != TOP_LEVEL else ():
            self.scopes[0][name] = code.slot(name)
            code.store(self.scopes[0][name], 0)
        for place, name in enumerate(parameters, 1):
            self.assign(
                ast.Name(name), code.call("filled", "%frame", place) if self.can_pause else f"%p{place}"
            )
        if self.is_own or node.name.startswith("_"):
            code.checked("go_deeper", 0 if self.can_pause else "%depth")
        if not self.is_own:
            self.expect_kinds()
        if node.name == "__init__" and not self.is_own:
            made = node.body[-1]
            assert isinstance(made, ast.Expr)
            self._return(self.value(made.value))
        self.block(node.body)
        self._return(NONE)
        symbol = self.names.symbol(function)
        if self.can_pause:
            head = f"define internal i64 {symbol}(ptr %s, i64 %frame, i64 %site) nounwind"
            return code.text(head, self.entry_site(function))
        passed = "".join(f", i64 %p{place}" for place in range(1, len(parameters) + 1))
        return code.text(f"define internal i64 {symbol}(ptr %s, i64 %depth{passed}) nounwind", None)

    def _return(self, word: Word) -> None:
        if self.can_pause:
            self.code.poke(At.RESULT.value, word)
        self.code.leave(word)

    def block(self, statements: Sequence[ast.stmt]) -> None:
        for node in statements:
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                continue
            if self.is_own:
                self.code.line = node.lineno
                self.code.poke(self.program.fix("line", str(node.lineno)), 1)
            depth = len(self.scopes)
            try:
                self._statement(node)
            except Mistake as mistake:
                self.names.mistakes.append(mistake)
                del self.scopes[depth:]
                for inner in getattr(node, "body", []), getattr(node, "orelse", []):
                    self.loops.append(("", ""))
                    self.block(inner)
                    self.loops.pop()

    def _maybe(self, statements: Sequence[ast.stmt]) -> set[str]:
        """Compiles a block that may not run, and gives what is surely set if it does."""
        before = set(self.surely_set)
        self.block(statements)
        after, self.surely_set = self.surely_set, before
        return after

    def _statement(self, node: ast.stmt) -> None:
        code = self.code
        match node:
            case ast.Expr(ast.Attribute(attr=name)) if name in vocabulary().methods:
                raise Mistake(node.lineno, f"`.{name}` does nothing without brackets", f"write `.{name}()`")
            case ast.Expr(value):
                self.value(value)
            case ast.Assign([ast.Tuple(targets) as target], ast.Tuple(values)) if not any(
                isinstance(part, ast.Starred) for part in (*targets, *values)
            ):
                self.assign(target, list[Item](self.values(values)))
            case ast.Assign(targets, value):
                slot = code.kept(self.value(value))
                for each_target in targets:
                    self.assign(each_target, code.load(slot))
            case ast.AnnAssign(annotated, _, ast.expr() as value):
                self.assign(annotated, self.value(value))
            case ast.AugAssign():
                self._update(node)
            case ast.Return() if self.function.node.name == TOP_LEVEL:
                raise outside(node, "return outside a function", "indent it, or remove it")
            case ast.Return(returned):
                self._return(self.value(returned) if returned else NONE)
            case ast.If(test, body, orelse):
                yes, no, end = code.label(), code.label(), code.label()
                self.branch(test, yes, no, then=yes)
                if_so = self._maybe(body)
                code.jump(end, no)
                self.surely_set = if_so & self._maybe(orelse)
                code.jump(end, end)
            case ast.While() | ast.For():
                self._loop(node)
            case ast.Break() | ast.Continue():
                if not self.loops:
                    raise Mistake(node.lineno, f"`{ast.unparse(node)}` is not inside a loop", "use `return`")
                code.jump(self.loops[-1][isinstance(node, ast.Break)])

    def _loop(self, node: ast.While | ast.For) -> None:
        code, before = self.code, set(self.surely_set)
        top, done, end = code.label(), code.label(), code.label()
        cursor = self.cursor(node.iter) if isinstance(node, ast.For) else None
        code.jump(top, top)
        code.checked("take_step")
        if isinstance(node, ast.While):
            self.make_room()
            self.branch(node.test, inside := code.label(), done, then=inside)
        elif cursor:
            self.assign(node.target, cursor(done))
        self.loops.append((top, end))
        self.block(node.body)
        self.loops.pop()
        self.surely_set = before
        code.jump(top, done)
        self._maybe(node.orelse)
        code.jump(end, end)

    def _update(self, node: ast.AugAssign) -> None:
        code, kernel = self.code, OPERATORS[type(node.op)]
        kernel = {"add": "add_to", "multiply": "multiply_by"}.get(kernel, kernel)
        match node.target:
            case ast.Subscript(owner, index) if not isinstance(index, ast.Slice):
                place = self.values([owner, index])
                *place, old, word = self.values([node.value], *place, code.checked("get_item", *place))
                code.checked("set_item", *place, code.checked(kernel, old, word))
            case ast.Attribute(owner, name):
                self.refuse_fixed(node.target)
                thing = self.value(owner)
                thing, old, word = self.values([node.value], thing, self.field(thing, node.target))
                self.set_field(thing, name, code.checked(kernel, old, word))
            case target:
                self._refuse_shadow(target)
                self.assign(target, code.checked(kernel, *self.values([target, node.value])))

    def _refuse_shadow(self, target: ast.expr) -> None:
        if not (self.is_own and isinstance(target, ast.Name) and target.id in self.names.globals):
            return
        own = [*assigned(self.function.node.body), *(parameter.arg for parameter in self.function.parameters)]
        if own.count(target.id) == 1:
            message = f"`{target.id}` is a constant of the top level, which a function cannot change"
            raise Mistake(
                target.lineno, message, "set it inside `play()`, or keep it in a field such as `me.coins`"
            )
