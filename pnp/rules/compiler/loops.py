"""Compiles all that goes through a sequence: `for`, comprehensions, and `sum`, `max` and their like."""

import ast
from collections.abc import Callable, Sequence

from pnp.rules.compiler.code import Word
from pnp.rules.compiler.expressions import Expressions, whole
from pnp.rules.compiler.names import KEPT_FIELDS, assigned
from pnp.rules.compiler.subset import Mistake, outside
from pnp.rules.runtime.memory import FALSE, LIST, NONE, NUMBER, PLAYER, SHIFT, TRUE, TUPLE

Item = Word | list["Item"]
"""A list stands for a tuple that need not be made, as it is about to be unpacked."""
Cursor = Callable[[str], Item]
"""Writes the code that gives the next item, or goes to that label if there is none."""
Meanwhile = Callable[[], None]
"""Works out a call's later arguments, which Python does before it goes through the first."""
LOOPERS = ("enumerate", "zip", "reversed", "turns")


def _nothing() -> None:
    pass


def arguments(node: ast.Call, title: str, names: Sequence[str], least: int) -> dict[str, ast.expr]:
    """By name, in the order in which they are worked out."""
    usage = f"write `{title}({', '.join(names)})`"
    if any(isinstance(given, ast.Starred) for given in node.args):
        raise outside(node, f"pass `*` to `{title}`", usage)
    if len(node.args) > len(names):
        raise Mistake(node.lineno, f"`{title}` is given too many values", usage)
    found = dict(zip(names, node.args, strict=False))
    for keyword in node.keywords:
        if keyword.arg not in names or keyword.arg in found:
            raise Mistake(node.lineno, f"`{title}` cannot take `{keyword.arg}=` here", usage)
        found[str(keyword.arg)] = keyword.value
    if missing := [name for name in names[:least] if name not in found]:
        raise Mistake(node.lineno, f"`{title}` needs `{missing[0]}`", usage)
    return found


class Loops(Expressions):
    def assign(self, target: ast.expr, item: Item) -> None:
        code = self.code
        if isinstance(target, ast.Tuple | ast.List):
            if not isinstance(item, list) or len(item) != len(target.elts):
                sequence = code.checked("unpackable", self.word(item), len(target.elts))
                item = [code.call("item_at", sequence, place) for place in range(len(target.elts))]
            slots = [code.kept(self.word(part)) for part in item] if self.pauses(target) else []
            for place, part in enumerate(target.elts):
                self.assign(part, code.load(slots[place]) if slots else item[place])
            return
        word = self.word(item)
        match target:
            case ast.Name(name) if slot := self.slot_of(name):
                code.store(slot, word)
                self.surely_set.add(slot)
            case ast.Name(name):
                code.poke(self.program.root("global", name), word)
            case ast.Subscript(owner, index) if not isinstance(index, ast.Slice):
                word, holder, position = self.values([owner, index], word)
                code.checked("set_item", holder, position, word)
            case ast.Attribute(owner):
                self.refuse_fixed(target)
                word, thing = self.values([owner], word)
                self.set_field(thing, target.attr, word)
            case _:
                raise outside(
                    target, f"assign to `{ast.unparse(target)}`", "assign to one name or item at a time"
                )

    def refuse_fixed(self, target: ast.Attribute) -> None:
        if self.provided(target.value) == "rules":
            raise outside(target, f"change `rules.{target.attr}`", "copy it to a variable, and change that")
        if self.is_own and target.attr in KEPT_FIELDS:
            hint = "pnp keeps it: move pieces with `put` and `lift`, or give your field another name"
            raise outside(target, f"set `.{target.attr}`", hint)

    def set_field(self, thing: Word, name: str, word: Word) -> None:
        self.code.checked(
            "set_field", thing, self.names.field_address(name), self.program.text_value(name), word
        )

    def word(self, item: Item) -> Word:
        return self.packed([self.word(part) for part in item], TUPLE) if isinstance(item, list) else item

    def cursor(self, node: ast.expr) -> Cursor:
        if isinstance(node, ast.Call):
            match self.provided(node.func):
                case "range":
                    return self._counting(*self.range_limits(node))
                case "enumerate":
                    given = arguments(node, "enumerate", ("items", "start"), 1)
                    inner = self.cursor(given["items"])
                    start = self.value(given.get("start", ast.Constant(0)))
                    counting = self._counting(start, None, whole(1))
                    return lambda done: [inner(done), counting(done)][::-1]  # Taking a turn may pause.
                case "zip":
                    arguments(node, "zip", [f"items{n or ''}" for n in range(max(2, len(node.args)))], 1)
                    if any(map(self.pauses, node.args)):
                        raise outside(
                            node, "choose, or take turns, inside `zip`", "make the list on a line above"
                        )
                    cursors = [self.cursor(part) for part in node.args]
                    return lambda done: [cursor(done) for cursor in cursors]
                case "reversed":
                    return self._stepping(self.value(arguments(node, "reversed", ("items",), 1)["items"]), -1)
                case "turns":
                    return self._turns(arguments(node, "turns", ("first",), 0).get("first"))
        return self._stepping(self.value(self.only_read(node)), 1)

    def range_limits(self, node: ast.Call) -> list[Word]:
        given = arguments(node, "range", ("start", "stop", "step"), 1)
        if node.keywords:
            raise Mistake(node.lineno, "`range` takes no names", "write `range(start, stop, step)`")
        words = self.values(list(given.values()))
        return [whole(0), *words, whole(1)] if len(words) == 1 else [*words, whole(1)][:3]

    def _again(self, word: Word) -> Callable[[], Word]:
        if isinstance(word, int):
            return lambda: word
        slot = self.code.kept(word)
        return lambda: self.code.load(slot)

    def _counting(self, first: Word, end: Word | None, step: Word) -> Cursor:
        code = self.code
        code.checked("are_steps", first, first if end is None else end, step)
        slot, the_step = code.kept(code.call("stepped", first, NUMBER), ".count"), self._again(step)
        the_end = None if end is None else self._again(end)

        def advance(done: str) -> Item:
            word = code.load(slot)
            if the_end:
                goes_on = code.differs(code.call("is_short_of", word, the_end(), the_step()), 0)
                code.branch(goes_on, onward := code.label(), done)
                code.start(onward)
            code.store(slot, code.call("stepped", word, the_step()))
            return word

        return advance

    def _stepping(self, word: Word, step: int) -> Cursor:
        """The place is kept with no tag, so that nothing takes it for one of the game's values."""
        code = self.code
        sequence = code.kept(code.checked("readable", word))
        first = 0 if step > 0 else code.emit(f"sub i64 {code.call('length_of', word)}, 1")
        slot = code.kept(code.emit(f"shl i64 {first}, {SHIFT}"))

        def advance(done: str) -> Item:
            items, shifted = code.load(sequence), code.load(slot)
            place = code.emit(f"ashr i64 {shifted}, {SHIFT}")
            goes_on = code.emit(f"icmp ult i64 {place}, {code.call('length_of', items)}")
            code.branch(goes_on, onward := code.label(), done)
            code.start(onward)
            code.store(slot, code.emit(f"add i64 {shifted}, {step << SHIFT}"))
            return code.call("item_at", items, place)

        return advance

    def _turns(self, first: ast.expr | None) -> Cursor:
        code = self.code
        the_first = self._again(code.checked("expect", self.value(first), PLAYER) if first else PLAYER)
        last = code.kept(NONE)

        def advance(done: str) -> Item:
            code.store(last, code.checked("next_turn", code.load(last), the_first()))
            self.make_room()
            return code.load(last)

        return advance

    def make_room(self) -> None:
        """Lets garbage be collected, in a loop that may never come to a choice."""
        if self.can_pause:
            code, crowded, onward = self.code, self.code.label(), self.code.label()
            code.branch(code.differs(code.call("is_crowded"), 0), crowded, onward)
            code.start(crowded)
            code.pause()
            code.jump(onward, onward)

    def loop(self, cursor: Cursor, body: Callable[[Item, str], None]) -> None:
        """`body` is given each item, and the label of the next round."""
        code, top, done = self.code, self.code.label(), self.code.label()
        code.jump(top, top)
        code.checked("take_step")
        body(cursor(done), top)
        code.jump(top, done)

    def each(self, node: ast.expr, use: Callable[[Word], None], meanwhile: Meanwhile = _nothing) -> None:
        outermost = self.cursor(
            node.generators[0].iter if isinstance(node, ast.ListComp | ast.GeneratorExp) else node
        )
        meanwhile()
        if not isinstance(node, ast.ListComp | ast.GeneratorExp):
            self.loop(outermost, lambda item, _: use(self.word(item)))
            return
        scope = {name: self.code.slot(name) for name in assigned(part.target for part in node.generators)}
        for slot in scope.values():
            self.code.store(slot, 0)
        self.scopes.append(scope)

        def nest(clauses: list[ast.comprehension], cursor: Cursor) -> None:
            def body(item: Item, onward: str) -> None:
                self.assign(clauses[0].target, item)
                for test in clauses[0].ifs:
                    self.branch(test, passed := self.code.label(), onward, then=passed)
                if clauses[1:]:
                    nest(clauses[1:], self.cursor(clauses[1].iter))
                else:
                    word = self.value(node.elt)
                    self.scopes.pop()
                    use(word)

            self.loop(cursor, body)

        nest(node.generators, outermost)

    def each_in_turn(
        self, node: ast.expr, use: Callable[[Word], None], meanwhile: Meanwhile = _nothing
    ) -> None:
        """A list in square brackets is made whole first, with all of its rolls and choices."""
        if isinstance(node, ast.ListComp):
            cursor = self._stepping(self.gathered(node), 1)
            meanwhile()
            self.loop(cursor, lambda item, _: use(self.word(item)))
        else:
            self.each(node, use, meanwhile)

    def gathered(self, node: ast.expr) -> Word:
        made = self.code.kept(self.packed([], LIST))
        self.each(node, self._pushing(made))
        return self.code.load(made)

    def _pushing(self, slot: str) -> Callable[[Word], None]:
        def use(word: Word) -> None:
            self.code.checked("push", self.code.load(slot), word)

        return use

    def _setting(self, slot: str, node: ast.expr | None, usual: Word) -> Meanwhile:
        return lambda: self.code.store(slot, self.value(node) if node else usual)

    def summed(self, node: ast.Call) -> Word:
        given, code, total = arguments(node, "sum", ("items", "start"), 1), self.code, self.code.slot()

        def use(word: Word) -> None:
            code.store(total, code.checked("add", code.load(total), word))

        self.each_in_turn(given["items"], use, self._setting(total, given.get("start"), whole(0)))
        return code.load(total)

    def sorted(self, node: ast.Call) -> Word:
        given, code = arguments(node, "sorted", ("items", "key", "reverse"), 1), self.code
        made, backward = code.kept(self.packed([], LIST)), code.slot()
        self.each_in_turn(
            given["items"], self._pushing(made), self._setting(backward, given.get("reverse"), FALSE)
        )
        return self.sort(code.load(made), given.get("key"), code.load(backward))

    def any_or_all(self, node: ast.Call, name: str) -> Word:
        code, end, result = self.code, self.code.label(), self.code.slot()

        def use(word: Word) -> None:
            decided, onward = code.label(), code.label()
            code.branch(self.truth(word), *((decided, onward) if name == "any" else (onward, decided)))
            code.start(decided)
            code.store(result, TRUE if name == "any" else FALSE)
            code.jump(end, onward)

        self.each_in_turn(arguments(node, name, ("items",), 1)["items"], use)
        code.store(result, FALSE if name == "any" else TRUE)
        code.jump(end, end)
        return code.load(result)

    def key_of(self, key: ast.expr | None, word: Word) -> Word:
        match key:
            case None:
                return word
            case ast.Lambda(ast.arguments(args=[parameter], posonlyargs=[], kwonlyargs=[]), body):
                name = parameter.arg
            case ast.Name():
                name = "."
                body = ast.copy_location(ast.Call(key, [ast.Name(name, ast.Load())], []), key)
            case _:
                raise outside(
                    key, "use this as a `key`", "name a function, or write `key=lambda card: card.rank`"
                )
        if self.pauses(body):
            raise outside(key, "choose inside a `key`", "make the choices on a line above")
        self.scopes.append({name: (slot := self.code.kept(word))})
        self.surely_set.add(slot)
        result = self.value(body)
        self.scopes.pop()
        return result

    def least_or_most(self, node: ast.Call, name: str) -> Word:
        code = self.code
        items: list[ast.expr] = (
            node.args if len(node.args) < 2 else [ast.copy_location(ast.Tuple(node.args), node)]
        )
        given = arguments(
            ast.copy_location(ast.Call(node.func, items, node.keywords), node),
            name,
            ("items", "key", "default"),
            1,
        )
        best, best_key = code.kept(0), code.kept(0)

        def use(word: Word) -> None:
            key, compare, take, onward = (
                self.key_of(given.get("key"), word),
                *(code.label() for _ in range(3)),
            )
            code.branch(code.differs(so_far := code.load(best_key), 0), compare, take)
            code.start(compare)
            is_better = code.checked("is_less", *((key, so_far) if name == "min" else (so_far, key)), 0)
            code.branch(code.differs(is_better, FALSE), take, onward)
            code.start(take)
            code.store(best, word)
            code.store(best_key, key)
            code.jump(onward, onward)

        if len(node.args) > 1 and not any(isinstance(part, ast.Starred) for part in node.args):
            for word in self.values(node.args):
                use(word)
            return code.load(best)
        default = code.slot()
        self.each_in_turn(given["items"], use, self._setting(default, given.get("default"), 0))
        return code.checked("found_or", code.load(best), code.load(default), self.program.text_value(name))

    def sort(self, items: Word, key: ast.expr | None, backward: Word) -> Word:
        code, keys = self.code, self.packed([], LIST) if key else items

        def use(item: Item, _: str) -> None:
            code.checked("push", keys, self.key_of(key, self.word(item)))

        if key:
            self.loop(self._stepping(items, 1), use)
        code.checked("sort_by", items, keys, backward)
        return items
