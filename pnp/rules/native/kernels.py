"""Translates pnp's own kernels from plain, annotated Python to LLVM's text.

numba would take ten times as long, and could not copy a kernel into the rules that call it. A kernel has
64-bit whole numbers that wrap, 32-bit fractions and pointers. `//` and `%` round toward zero, and `and` and
`or` give only true or false.
"""

import ast
import functools
import inspect
import struct
import sys
from collections.abc import Callable, Iterable
from itertools import count
from typing import Any, NamedTuple

from pnp.rules.native.primitives import DECLARATIONS

Kernel = Callable[..., Any]
PREFIX = "pnp_"
"""Keeps a kernel's name apart from those of the C library."""

_TYPES = {"int": "i64", "bool": "i64", "None": "i64", "float": "float", "Words": "ptr", "Reals": "ptr"}
_WHOLE: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.FloorDiv: "sdiv",
    ast.Mod: "srem",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
    ast.LShift: "shl",
    ast.RShift: "ashr",
}
_REAL: dict[type, str] = {ast.Add: "fadd", ast.Sub: "fsub", ast.Mult: "fmul", ast.Div: "fdiv"}
_TESTS: dict[type, str] = {
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
}


class _Value(NamedTuple):
    kind: str
    text: str

    def __str__(self) -> str:
        return f"{_TYPES[self.kind]} {self.text}"


def _kind(annotation: ast.expr | None) -> str:
    assert annotation
    name = ast.unparse(annotation)
    return "int" if _TYPES[name] == "i64" else name


@functools.cache
def _definitions(module: str) -> dict[str, ast.FunctionDef]:
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    return {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}


def _definition(kernel: Kernel) -> ast.FunctionDef:
    return _definitions(kernel.__module__)[kernel.__name__]


def _parameters(kernel: Kernel) -> list[_Value]:
    return [_Value(_kind(arg.annotation), f"%{arg.arg}") for arg in _definition(kernel).args.args]


def _constant(value: float) -> _Value:
    if isinstance(value, float):
        rounded = struct.unpack("f", struct.pack("f", value))[0]
        return _Value("float", "0x" + struct.pack(">d", rounded).hex())
    return _Value("int", str((value + 2**63) % 2**64 - 2**63))


class _Translator:
    def __init__(self, kernel: Kernel) -> None:
        self.names, self.result = kernel.__globals__, _kind(_definition(kernel).returns)
        self.numbers, self.calls = count(), list[Kernel]()
        self.variables: dict[str, str] = {}
        self.lines: list[str] = []
        self.loops: list[tuple[str, str]] = []
        for parameter in _parameters(kernel):
            self.store(parameter.text[1:], parameter)
        self.run(_definition(kernel).body)
        self.lines.append("ret i64 0" if self.result == "int" else "unreachable")

    @property
    def text(self) -> str:
        slots = (f"%{name}.at = alloca {_TYPES[kind]}" for name, kind in self.variables.items())
        return "\n".join([*slots, *self.lines])

    def fresh(self) -> str:
        return f"t.{next(self.numbers)}"

    def emit(self, kind: str, text: str) -> _Value:
        self.lines.append(f"%{(name := self.fresh())} = {text}")
        return _Value(kind, f"%{name}")

    def go(self, target: str, then: str) -> None:
        self.lines += [f"br label %{target}", f"{then}:"]

    def store(self, name: str, value: _Value) -> None:
        value = self.cast(value, self.variables.setdefault(name, value.kind))
        self.lines.append(f"store {value}, ptr %{name}.at")

    def load(self, name: str) -> _Value:
        return self.emit(self.variables[name], f"load {_TYPES[self.variables[name]]}, ptr %{name}.at")

    def cast(self, value: _Value, kind: str) -> _Value:
        if value.kind == kind:
            return value
        assert (value.kind, kind) == ("int", "float"), f"a kernel gives {value.kind} for {kind}"
        return self.emit("float", f"sitofp {value} to float")

    def run(self, statements: Iterable[ast.stmt]) -> None:
        for statement in statements:
            self.statement(statement)

    def statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Expr(ast.Constant()):
                pass
            case ast.Expr(value):
                self.value(value)
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                for target, result in zip(targets, [self.value(value) for value in values], strict=True):
                    self.assign(target, result)
            case ast.Assign([target], value):
                self.assign(target, self.value(value))
            case ast.AugAssign(target, operator, value):
                operand = self.value(value)
                self.assign(target, self.arithmetic(operator, self.value(target), operand))
            case ast.Return(returned):
                result = self.cast(self.value(returned), self.result) if returned else _constant(0)
                self.lines += [f"ret {result}", f"{self.fresh()}:"]
            case ast.If(test, body, orelse):
                self.either(test, lambda: self.run(body), lambda: self.run(orelse))
            case ast.While(test, body):
                self.loop(test, body, lambda: None)
            case ast.For(ast.Name(name), ast.Call(ast.Name("range"), limits), body):
                first, last = [_constant(0), *map(self.value, limits)][-2:]
                self.store(name, first)
                self.store(end := self.fresh(), last)
                test = ast.Compare(ast.Name(name), [ast.Lt()], [ast.Name(end)])
                step = ast.AugAssign(ast.Name(name), ast.Add(), ast.Constant(1))
                self.loop(test, body, lambda: self.statement(step))
            case ast.Continue() | ast.Break():
                self.go(self.loops[-1][isinstance(node, ast.Break)], self.fresh())
            case _:
                raise NotImplementedError(ast.unparse(node))

    def either(self, test: ast.expr, if_so: Callable[[], None], if_not: Callable[[], None]) -> None:
        yes, no, end = self.fresh(), self.fresh(), self.fresh()
        self.branch(test, yes, no, then=yes)
        if_so()
        self.go(end, no)
        if_not()
        self.go(end, end)

    def loop(self, test: ast.expr, body: list[ast.stmt], step: Callable[[], None]) -> None:
        top, inside, onward, end = (self.fresh() for _ in range(4))
        self.go(top, top)
        self.branch(test, inside, end, then=inside)
        self.loops.append((onward, end))
        self.run(body)
        self.loops.pop()
        self.go(onward, onward)
        step()
        self.go(top, end)

    def branch(self, node: ast.expr, yes: str, no: str, then: str) -> None:
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                self.branch(operand, no, yes, then)
            case ast.BoolOp(operator, [*firsts, last]):
                for part in firsts:
                    onward = self.fresh()
                    targets = (onward, no) if isinstance(operator, ast.And) else (yes, onward)
                    self.branch(part, *targets, then=onward)
                self.branch(last, yes, no, then)
            case _:
                holds = self.compare(ast.NotEq(), self.value(node), _constant(0))
                self.lines += [f"br i1 {holds}, label %{yes}, label %{no}", f"{then}:"]

    def assign(self, target: ast.expr, value: _Value) -> None:
        if isinstance(target, ast.Name):
            self.store(target.id, value)
        else:
            assert isinstance(target, ast.Subscript)
            kind, address = self.address(target.value, target.slice)
            self.lines.append(f"store {self.cast(value, kind)}, {address}")

    def address(self, pointer: ast.expr, index: ast.expr) -> tuple[str, _Value]:
        base, offset = self.value(pointer), self.cast(self.value(index), "int")
        kind = {"Words": "int", "Reals": "float"}[base.kind]
        return kind, self.emit(base.kind, f"getelementptr inbounds {_TYPES[kind]}, {base}, {offset}")

    def compare(self, operator: ast.cmpop, left: _Value, right: _Value) -> str:
        test = _TESTS[type(operator)]
        if "float" in (left.kind, right.kind):
            return self.emit(
                "int", f"fcmp o{test} {self.cast(left, 'float')}, {self.cast(right, 'float').text}"
            ).text
        return self.emit("int", f"icmp {'' if test in ('eq', 'ne') else 's'}{test} {left}, {right.text}").text

    def arithmetic(self, operator: ast.operator, left: _Value, right: _Value) -> _Value:
        is_real = "float" in (left.kind, right.kind) or isinstance(operator, ast.Div)
        kind, name = ("float", _REAL[type(operator)]) if is_real else ("int", _WHOLE[type(operator)])
        return self.emit(kind, f"{name} {self.cast(left, kind)}, {self.cast(right, kind).text}")

    def value(self, node: ast.expr) -> _Value:
        match node:
            case ast.Constant(int() | float() as number):
                return _constant(number)
            case ast.Name(name):
                return self.load(name) if name in self.variables else _constant(self.names[name])
            case ast.Attribute(ast.Name(owner), name):
                return _constant(getattr(self.names[owner], name))
            case ast.Subscript(pointer, ast.Slice(ast.expr() as lower)):
                return self.address(pointer, lower)[1]
            case ast.Subscript(pointer, index):
                kind, address = self.address(pointer, index)
                return self.emit(kind, f"load {_TYPES[kind]}, {address}")
            case ast.BinOp(left, operator, right):
                return self.arithmetic(operator, self.value(left), self.value(right))
            case ast.UnaryOp(ast.USub(), operand):
                return self.arithmetic(ast.Sub(), _constant(0), self.value(operand))
            case ast.UnaryOp(ast.Invert(), operand):
                return self.arithmetic(ast.BitXor(), _constant(-1), self.value(operand))
            case ast.Compare(left, [ast.In() | ast.NotIn() as test], [ast.Tuple(choices)]):
                found = ast.BoolOp(ast.Or(), [ast.Compare(left, [ast.Eq()], [choice]) for choice in choices])
                return self.value(found if isinstance(test, ast.In) else ast.UnaryOp(ast.Not(), found))
            case ast.Compare(left, [test], [right]):
                holds = self.compare(test, self.value(left), self.value(right))
                return self.emit("int", f"zext i1 {holds} to i64")
            case ast.BoolOp() | ast.UnaryOp():
                return self.value(ast.IfExp(node, ast.Constant(1), ast.Constant(0)))
            case ast.IfExp(condition, if_so, if_not):
                name = self.fresh()
                self.either(
                    condition,
                    lambda: self.store(name, self.value(if_so)),
                    lambda: self.store(name, self.value(if_not)),
                )
                return self.load(name)
            case ast.Call(ast.Name(name), arguments):
                return self.call(name, [self.value(argument) for argument in arguments])
        raise NotImplementedError(ast.unparse(node))

    def call(self, name: str, values: list[_Value]) -> _Value:
        match name, values:
            case "float", [value]:
                return self.cast(value, "float")
            case "abs", [value]:
                return self.call("max", [value, self.arithmetic(ast.Sub(), _constant(0), value)])
            case "min" | "max", [one, other]:
                is_first = self.compare(ast.Lt() if name == "min" else ast.Gt(), one, other)
                return self.emit(one.kind, f"select i1 {is_first}, {one}, {self.cast(other, one.kind)}")
        self.calls.append(kernel := self.names[name])
        given = (
            self.cast(value, wanted.kind) for value, wanted in zip(values, _parameters(kernel), strict=True)
        )
        kind = _kind(_definition(kernel).returns)
        return self.emit(
            kind, f"call {_TYPES[kind]} @{PREFIX}{kernel.__name__}({', '.join(map(str, given))})"
        )


def kernels_in(modules: Iterable[str]) -> dict[str, Kernel]:
    kernels = [getattr(sys.modules[module], name) for module in modules for name in _definitions(module)]
    by_name = {kernel.__name__: kernel for kernel in kernels}
    assert len(by_name) == len(kernels), "two kernels share a name"
    return by_name


def translate(kernels: Iterable[Kernel], *, only_inline: bool) -> str:
    """These kernels and all that they call. With `only_inline`, the larger ones are just declared."""
    parts, waiting, done = [DECLARATIONS], list(kernels), set()
    while waiting:
        if (kernel := waiting.pop()) in done:
            continue
        done.add(kernel)
        result, parameters = (
            _TYPES[_kind(_definition(kernel).returns)],
            ", ".join(map(str, _parameters(kernel))),
        )
        head = f"{result} @{PREFIX}{kernel.__name__}({parameters}) nounwind"
        is_inline, body = vars(kernel).get("is_inline"), vars(kernel).get("llvm")
        if body == "" or (only_inline and not is_inline):
            parts.append(f"declare {head}")
            continue
        if body is None:
            translator = _Translator(kernel)
            body = translator.text
            waiting += translator.calls
        parts.append(f"define {'internal ' + head + ' alwaysinline' if is_inline else head} {{\n{body}\n}}")
    return "\n".join(parts)
