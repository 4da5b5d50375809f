"""Compiles expressions, other than calls and comprehensions."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Sequence

from pnp.rules.compiler.code import Code, Word
from pnp.rules.compiler.names import BUILT_IN, Function, Names, vocabulary
from pnp.rules.compiler.program import Constant
from pnp.rules.compiler.subset import Mistake, outside
from pnp.rules.runtime.memory import FALSE, LIST, MAX_NUMBER, NONE, NUMBER, SHIFT, TRUE, TUPLE

OPERATORS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "subtract",
    ast.Mult: "multiply",
    ast.FloorDiv: "divide",
    ast.Mod: "modulo",
    ast.Pow: "power",
    ast.LShift: "shift_left",
    ast.RShift: "shift_right",
    ast.BitAnd: "both_bits",
    ast.BitOr: "either_bits",
    ast.BitXor: "differing_bits",
}


def whole(number: int) -> int:
    return number << SHIFT | NUMBER


def constant_of(node: ast.expr) -> Constant:
    """Raises ValueError for anything but a number, a text, None, or a tuple of those."""
    match node:
        case ast.Constant(int() as number) if abs(number) > MAX_NUMBER:
            raise Mistake(node.lineno, "this number is too large", "keep numbers to 17 digits", "too-large")
        case ast.Constant(int() | str() | None as value):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int() as number) as positive):
            constant_of(positive)
            return -number
        case ast.Tuple(items):
            return tuple(map(constant_of, items))
    raise ValueError


class Expressions(ABC):
    """`scopes` maps each variable's name to its slot, the innermost last. `surely_set` holds slots."""

    def __init__(self, names: Names, function: Function) -> None:
        self.names, self.program, self.function = names, names.program, function
        self.is_own = not function.is_vocabulary
        self.can_pause = self.is_own and function.node.name in names.pausing
        self.code = Code(names.program, function.node.name)
        self.scopes: list[dict[str, str]] = [{}]
        self.surely_set: set[str] = set()

    @abstractmethod
    def call(self, node: ast.Call) -> Word: ...

    @abstractmethod
    def gathered(self, node: ast.expr) -> Word:
        """A new list of what a comprehension, or anything else that can be looped over, gives."""

    def slot_of(self, name: str) -> str | None:
        return next((scope[name] for scope in reversed(self.scopes) if name in scope), None)

    def provided(self, node: ast.expr) -> str:
        """The name of Python's or of the vocabulary's that this stands for, if it does."""
        if not isinstance(node, ast.Name) or self.slot_of(node.id):
            return ""
        if not self.is_own:
            return node.id
        if node.id in self.names.functions or node.id in self.names.globals:
            return ""
        return self.names.imports.get(node.id, node.id if node.id in BUILT_IN else "")

    def pauses(self, node: ast.AST) -> bool:
        return self.can_pause and self.names.pauses(node)

    def values(self, nodes: Sequence[ast.expr], *earlier: Word) -> list[Word]:
        """`earlier`, and then these in order. Each is kept safe across any choice that comes after it."""
        words = list(earlier)
        for node in nodes:
            if self.pauses(node):
                slots = [self.code.kept(word) for word in words]
                last = self.value(node)
                words = [*map(self.code.load, slots), last]
            else:
                words.append(self.value(node))
        return words

    def value(self, node: ast.expr) -> Word:
        code = self.code
        try:
            return self.constant(constant_of(node), node.lineno if hasattr(node, "lineno") else 0)
        except ValueError:
            pass
        match node:
            case ast.Name():
                return self._variable(node)
            case ast.Attribute(owner, name) if self.provided(owner) == "rules":
                self.program.rules_read.setdefault(name, node.lineno)
                return code.peek(self.program.fix("rule", name))
            case ast.Attribute(owner):
                return self.field(self.value(owner), node)
            case ast.Subscript(owner, ast.Slice(lower, upper, step)):
                bounds = [bound or ast.Constant(None) for bound in (lower, upper, step)]
                return code.checked("sliced", *self.values([owner, *bounds]))
            case ast.Subscript(owner, index):
                return code.checked("get_item", *self.values([owner, index]))
            case ast.BinOp(left, operator, right):
                return code.checked(OPERATORS[type(operator)], *self.values([left, right]))
            case ast.UnaryOp(ast.USub() | ast.Invert() as operator, operand):
                return code.checked("subtract", whole(-isinstance(operator, ast.Invert)), self.value(operand))
            case ast.UnaryOp(ast.UAdd(), operand):
                return code.checked("subtract", self.value(operand), whole(0))
            case ast.UnaryOp() | ast.Compare():
                return self.value(ast.IfExp(node, ast.Constant(True), ast.Constant(False)))
            case ast.IfExp(test, if_so, if_not):
                result, yes, no, end = code.slot(), code.label(), code.label(), code.label()
                self.branch(test, yes, no, then=yes)
                code.store(result, self.value(if_so))
                code.jump(end, no)
                code.store(result, self.value(if_not))
                code.jump(end, end)
                return code.load(result)
            case ast.BoolOp(operator, [*firsts, last]):
                result, end = code.slot(), code.label()
                for part in firsts:
                    code.store(result, word := self.value(part))
                    onward = code.label()
                    code.branch(
                        self.truth(word), *((onward, end) if isinstance(operator, ast.And) else (end, onward))
                    )
                    code.start(onward)
                code.store(result, self.value(last))
                code.jump(end, end)
                return code.load(result)
            case ast.List(items) | ast.Tuple(items):
                return self.display(items, LIST if isinstance(node, ast.List) else TUPLE)
            case ast.ListComp():
                return self.gathered(node)
            case ast.Call():
                return self.call(node)
            case ast.GeneratorExp():
                raise outside(node, "keep a generator", "make it a list, with square brackets")
            case ast.JoinedStr():
                raise outside(node, "keep an f-string", "use one only as a prompt or in `announce`")
            case ast.Lambda():
                raise outside(node, "use `lambda`, except after `key=`", "define a function with `def`")
        raise outside(node, f"use `{ast.unparse(node)[:40]}` here", "write it out more plainly")

    def constant(self, value: Constant, line: int) -> Word:
        if isinstance(value, tuple):
            self._note_texts(value, line)
            self.program.constants[repr(value)] = value
            return self.code.peek(self.program.fix("constant", repr(value)))
        if isinstance(value, str):
            self._note_texts(value, line)
            return self.program.text_value(value)
        return NONE if value is None else (FALSE, TRUE)[value] if isinstance(value, bool) else whole(value)

    def _note_texts(self, value: Constant, line: int) -> None:
        if isinstance(value, str) and self.is_own and line:
            self.program.literals.setdefault(value, line)
        for part in value if isinstance(value, tuple) else ():
            self._note_texts(part, line)

    def only_read(self, node: ast.expr) -> ast.expr:
        """A list that is written out and only read need not be made afresh each time."""
        return (
            ast.copy_location(ast.Tuple(node.elts, ast.Load()), node) if isinstance(node, ast.List) else node
        )

    def display(self, items: Sequence[ast.expr], tag: int) -> Word:
        if not any(isinstance(item, ast.Starred) for item in items):
            return self.packed(self.values(items), tag)
        made = self.packed([], LIST)
        for item in items:
            is_many = isinstance(item, ast.Starred)
            made, word = self.values([item.value if isinstance(item, ast.Starred) else item], made)
            self.code.checked("extend" if is_many else "append", made, word)
        return self.code.checked("copied", made, tag)

    def packed(self, words: Sequence[Word], tag: int) -> Word:
        made = self.code.checked("make", tag, len(words), len(words) or 8)
        for place, word in enumerate(words):
            self.code.call("fill", made, place, word)
        return made

    def field(self, thing: Word, node: ast.Attribute) -> Word:
        if self.is_own:
            self.program.fields_read.setdefault(node.attr, node.lineno)
        address = self.names.field_address(node.attr)
        return self.code.checked("get_field", thing, address, self.program.text_value(node.attr))

    def _variable(self, node: ast.Name) -> Word:
        code, name, provided = self.code, node.id, self.provided(node)
        if slot := self.slot_of(name):
            if slot in self.surely_set:
                return code.load(slot)
            return code.checked("is_set", code.load(slot), self.program.text_value(name))
        if provided in ("players", "everyone"):
            return code.peek(self.program.fix("players", ""))
        if provided == "nobody":
            return self.constant((), 0)
        if provided == "rules":
            raise outside(node, "use `rules` by itself", "name one of its values, as in `rules.hand`")
        if name in self.names.globals:
            word = code.peek(self.program.root("global", name))
            return code.checked("is_set", word, self.program.text_value(name))
        if provided or name in self.names.functions:
            is_function = not provided or provided in BUILT_IN or provided in vocabulary().functions
            hint = f"call it, with brackets: `{name}(...)`" if is_function else "remove it"
            raise outside(node, f"use `{name}` as a value", hint)
        raise self.names.unknown(node, (name for scope in self.scopes for name in scope))

    def truth(self, word: Word) -> str:
        return self.code.differs(self.code.call("is_true", word), 0)

    def branch(self, node: ast.expr, yes: str, no: str, then: str) -> None:
        """Goes to `yes` or `no`, and carries on writing at `then`."""
        code = self.code
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                self.branch(operand, no, yes, then)
            case ast.BoolOp(operator, [*firsts, last]):
                for part in firsts:
                    onward = code.label()
                    targets = (onward, no) if isinstance(operator, ast.And) else (yes, onward)
                    self.branch(part, *targets, then=onward)
                self.branch(last, yes, no, then)
            case ast.Compare(first, operators, others):
                self._note_comparison(first, others[0])
                left = self.value(first)
                for place, (test, other) in enumerate(zip(operators, others, strict=True), 1):
                    is_last = place == len(others)
                    is_searched = is_last and isinstance(test, ast.In | ast.NotIn)
                    left, right = self.values([self.only_read(other) if is_searched else other], left)
                    onward = yes if is_last else code.label()
                    code.branch(self._holds(left, test, right), onward, no)
                    code.start(then if is_last else onward)
                    left = right
            case _:
                code.branch(self.truth(self.value(node)), yes, no)
                code.start(then)

    def _note_comparison(self, left: ast.expr, right: ast.expr) -> None:
        if self.is_own and isinstance(left, ast.Attribute) and self.provided(left.value) != "rules":
            for part in right.elts if isinstance(right, ast.List | ast.Tuple) else [right]:
                if isinstance(part, ast.Constant) and isinstance(part.value, str):
                    self.program.compared.append((left.attr, part.value, part.lineno))

    def _holds(self, left: Word, operator: ast.cmpop, right: Word) -> str:
        code = self.code
        if isinstance(operator, ast.Is | ast.IsNot):
            return code.emit(f"icmp {'eq' if isinstance(operator, ast.Is) else 'ne'} i64 {left}, {right}")
        if isinstance(operator, ast.Eq | ast.NotEq):
            result = code.checked("is_equal", left, right)
        elif isinstance(operator, ast.In | ast.NotIn):
            result = code.checked("contains", right, left)
        else:
            ordered = (left, right) if isinstance(operator, ast.Lt | ast.LtE) else (right, left)
            result = code.checked("is_less", *ordered, int(isinstance(operator, ast.LtE | ast.GtE)))
        return code.differs(result, TRUE if isinstance(operator, ast.NotEq | ast.NotIn) else FALSE)
