"""Parses a rules file, and refuses what lies outside the subset, in a designer's words."""

import ast
import warnings
from collections.abc import Iterator

MAX_LINES = 2000
MAX_NODES = 20_000
MAX_NESTING = 60

_FIELDS = "keep values in lists, or in fields such as `me.coins`"
_PLAIN = "write it with `if`, `for` and plain assignments"
_REFUSED: dict[type | tuple[type, ...], tuple[str, str]] = {
    ast.Import: ("import a module", "import only from `pnp.rules`; for chance it has `roll` and `shuffle`"),
    ast.ClassDef: ("define a class", _FIELDS),
    (ast.Dict, ast.DictComp): ("use a dictionary", _FIELDS),
    (ast.Set, ast.SetComp): ("use a set", "use a list, and `in` to test it"),
    (ast.Global, ast.Nonlocal): (
        "use `global` or `nonlocal`",
        "pass the value in and return it, or keep it in a list or a field such as `me.coins`",
    ),
    (ast.Try, ast.TryStar, ast.Raise): ("use `try` or `raise`", "test for the case with `if` first"),
    ast.Assert: ("use `assert`", "remove it"),
    ast.With: ("use `with`", "remove it: rules cannot open files"),
    ast.Delete: ("use `del`", "take an item from a list with `pop` or `remove`"),
    ast.Match: ("use `match`", "use `if` and `elif`"),
    ast.NamedExpr: ("use `:=`", "assign on a line of its own"),
    (ast.Yield, ast.YieldFrom): ("use `yield`", "return a list"),
    (ast.AsyncFunctionDef, ast.AsyncFor, ast.AsyncWith, ast.Await): ("use `async` or `await`", "remove it"),
}
_ALLOWED = (
    *(ast.FunctionDef, ast.Return, ast.Assign, ast.AugAssign, ast.AnnAssign, ast.For, ast.While, ast.If),
    *(ast.ImportFrom, ast.Expr, ast.Pass, ast.Break, ast.Continue, ast.expr),
)


class Mistake(Exception):
    """Something in a rules file that cannot be compiled."""

    def __init__(self, line: int, message: str, hint: str, code: str = "bad-rules") -> None:
        super().__init__(line, message, hint, code)
        self.line, self.message, self.hint, self.code = line, message, hint, code


def outside(node: ast.AST, deed: str, hint: str) -> Mistake:
    return Mistake(getattr(node, "lineno", 1), f"a rules file cannot {deed}", hint, "unsupported-rules")


def parse(source: str) -> ast.Module:
    split = "shorten it: a loop or a function can stand for lines that repeat"
    if source.count("\n") > MAX_LINES:
        raise Mistake(MAX_LINES + 1, f"a rules file may have up to {MAX_LINES:,} lines", split, "too-large")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except SyntaxError as error:
        raise Mistake(error.lineno or 1, f"this is not Python: {error.msg}", _syntax_hint(error)) from None
    except (ValueError, RecursionError, MemoryError):
        raise Mistake(1, "this file is too tangled to read", split, "too-large") from None
    waiting: list[tuple[ast.AST, int, int]] = [(tree, 0, 1)]
    for node, depth, line in waiting:
        if depth > MAX_NESTING:
            message = f"this is nested more than {MAX_NESTING} deep"
            raise Mistake(line, message, "move a part of it into a function or a variable", "too-large")
        if len(waiting) > MAX_NODES:
            raise Mistake(
                1, f"this file has more than {MAX_NODES:,} names, values and signs", split, "too-large"
            )
        waiting += (
            (child, depth + 1, getattr(child, "lineno", line)) for child in ast.iter_child_nodes(node)
        )
    return tree


def _syntax_hint(error: SyntaxError) -> str:
    if isinstance(error, IndentationError):
        return "indent each block by four spaces more than the line that ends in `:`"
    if any(quote in (error.text or "") for quote in "“”‘’"):
        return 'type straight quotes ("), not curly ones'
    return "look for a missing `:`, bracket or quote here or just above; a test is `==`, not `=`"


def refusals(tree: ast.Module) -> Iterator[Mistake]:
    for statement in tree.body:
        is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        if (
            isinstance(statement, ast.If | ast.For | ast.While | ast.Expr | ast.AugAssign)
            and not is_docstring
        ):
            yield outside(
                statement, "do this outside a function", "move it into `play()`, which pnp calls itself"
            )
    for node in ast.walk(tree):
        if mistake := _refusal(node, is_at_top=node in tree.body):
            yield mistake


def _refusal(node: ast.AST, is_at_top: bool) -> Mistake | None:
    for kinds, (deed, hint) in _REFUSED.items():
        if isinstance(node, kinds):
            return outside(node, deed, hint)
    match node:
        case ast.ImportFrom(module, _, level) if module != "pnp.rules" or level:
            return outside(node, f"import from `{module or '.'}`", _REFUSED[ast.Import][1])
        case ast.ImportFrom() | ast.FunctionDef() if not is_at_top:
            return outside(node, "have `def` or `import` inside a function", "move it to the top level")
        case ast.FunctionDef(decorator_list=[first, *_]):
            return outside(first, "use a decorator", "remove the line that starts with `@`")
        case ast.arguments(vararg=ast.arg() as many) | ast.arguments(kwarg=ast.arg() as many):
            return outside(many, "define a function with `*` or `**`", "pass a list instead")
        case ast.keyword(arg=None):
            return outside(node, "pass values with `**`", "name each one")
        case ast.BinOp(op=ast.Div()) | ast.AugAssign(op=ast.Div()):
            return outside(node, "divide with `/`, which gives fractions", "use `//`, which rounds down")
        case ast.BinOp(op=ast.MatMult()) | ast.AugAssign(op=ast.MatMult()):
            return outside(node, "use `@`", "multiply with `*`")
        case ast.Constant(value) if not isinstance(value, int | str | None):
            return outside(node, f"use `{ast.unparse(node)}`", "use whole numbers: count in halves or tenths")
        case ast.Attribute(attr=name) if name.startswith("_"):
            return outside(node, f"use `{name}`", "name a field without `_` at its start")
        case ast.comprehension(is_async=1):
            return outside(node.iter, "use `async`", "remove it")
        case ast.stmt() if not isinstance(node, _ALLOWED):
            return outside(node, "use this statement", _PLAIN)
    return None
