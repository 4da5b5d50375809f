"""Writes random rules files in the subset. Most of what they do is sound, and a little of it is a fault."""

import random

VARIABLES = {
    "number": ["a", "b", "c"],
    "numbers": ["xs", "ys"],
    "grid": ["grid"],
    "pair": ["pair"],
    "text": ["word"],
    "player": ["me"],
    "piece": ["card"],
    "pile": ["deck", "hand"],
}
SHAPES = {
    "number": [
        *(
            "{small}",
            "{small}",
            "({number} + {number})",
            "({number} - {number})",
            "({number} * {number} % 1009)",
        ),
        *("({number} // {nonzero})", "({number} % {nonzero})", "({small} ** ({number} % 4))", "(-{number})"),
        *(
            "({number} & {number})",
            "({number} | {number})",
            "({number} ^ {number})",
            "(~{number})",
            "(+{test})",
        ),
        *(
            "({number} << {digit})",
            "({number} >> {digit})",
            "abs({number})",
            "{test}",
            "int({test})",
            "LIMIT",
        ),
        *("len({sequence})", "len({pile})", "len({grid})", "sum({sequence})", "sum({flow})", "rules.goal"),
        *(
            "min({number}, {number})",
            "max({number}, {number}, {number})",
            "max({filled})",
            "min({flow}, default=7)",
        ),
        *("max({filled}, key=lambda k: k % 3)", "min({filled}, key=abs)", "sum({sequence}, {number})"),
        *(
            "{filled}[{edge}]",
            "{pair}[{edge}]",
            "{numbers}.count({number})",
            "{filled}.pop({edge})",
            "roll(6)",
        ),
        *(
            "({number} if {test} else {number})",
            "({number} and {number})",
            "({number} or {number})",
            "{call}",
        ),
        *("{call}", "{player}.seat", "{piece}.rank", "TABLE[{number} % 3][{edge}]", "down({number} % 5)"),
        *("({numbers} + [4]).index(4)", "{choice}", "{choice}"),
    ],
    "test": [
        *(
            "({number} < {number})",
            "({number} == {number})",
            "({number} <= {number} < {number})",
            "True",
            "False",
        ),
        *(
            "({number} != {number} >= {number})",
            "(not {anything})",
            "({test} and {test})",
            "({test} or {test})",
        ),
        *(
            "({number} in {sequence})",
            "({number} not in {sequence})",
            "({anything} == {anything})",
            "any({flow})",
        ),
        *(
            "all({flow})",
            "({numbers} < {numbers})",
            "({pair} >= {pair})",
            "({text} < {text})",
            "bool({anything})",
        ),
        *(
            "({piece} in {pile})",
            "({numbers} in {grid})",
            "({anything} is None)",
            "any({numbers})",
            "({test} & {test})",
        ),
    ],
    "numbers": [
        *(
            "[]",
            "[{number}]",
            "[{number}, {number}, {number}]",
            "list({flow})",
            "[{number} for c in {sequence}]",
        ),
        *("sorted({sequence})", "sorted({flow}, reverse={test})", "sorted({numbers}, key=lambda k: k % 2)"),
        *("({numbers} + {numbers})[:6]", "([{number}] * {small})", "{numbers}[{small}:]", "{numbers}[::-1]"),
        *(
            "{numbers}[{small}:{small}:{stride}]",
            "list(reversed({sequence}))",
            "[*{sequence}, {number}][-5:]",
        ),
        *("[p.rank for p in {pile}]", "([[1]] + {grid})[-1]", "({numbers} or {numbers})", "{numbers}.copy()"),
    ],
    "flow": [
        *("({number} for a in {sequence})", "({number} for b in {sequence} if {test})"),
        *("(a * b for a, b in enumerate({sequence}))", "(a - c for a, c in zip(xs, range({small}, 9)))"),
        *(
            "(b for row in {grid} for b in row if {test})",
            "(a + b + c for a, (b, c) in enumerate(zip(xs, ys), 1))",
        ),
    ],
    "sequence": ["{numbers}", "{numbers}", "{pair}", "range({digit})", "range({small}, {small}, {stride})"],
    "filled": ["({numbers} + [{number}])", "([{number}] + {numbers})"],
    "grid": [
        "[{numbers}, {numbers}]",
        "[[a] * 2 for a in range({digit})]",
        "[{numbers}] * 2",
        "sorted({grid})",
    ],
    "pair": ["({number}, {number})", "(1, -2)", "max({pair}, {pair})", "TABLE[1]", "tuple([{number}, 0])"],
    "text": ['"sun"', '"moon"', '""', "{piece}.suit", "{piece}.name", "min({text}, {text})"],
    "player": ["players[{number} % len(players)]", "players[-1]"],
    "piece": ["deck[{edge}]", "[p for p in deck][0]"],
    "pile": ["deck", "hand"],
    "anything": [
        "{number}",
        "{numbers}",
        "{grid}",
        "{pair}",
        "{text}",
        "{player}",
        "{piece}",
        "{pile}",
        "None",
    ],
    "nonzero": ["(abs({number}) + 1)", "(-abs({number}) - 1)", "3"],
}
STATEMENTS = [
    *("a = {number}", "b = {number}", "c = {number}", "a += {number}", "b -= {number}", "c //= {nonzero}"),
    *(
        "a, b = b, {number}",
        "a, (b, c) = {number}, {pair}",
        "b, c = {pair}",
        "a = c = {number}",
        "xs, ys = ys, xs",
    ),
    *(
        "xs = {numbers}",
        "ys = {numbers}",
        "xs.append({number})",
        "ys += {pair}",
        "xs.extend({pair})",
        "ys *= 1",
    ),
    *("xs.insert({small}, {number})", "xs.sort()", "ys.reverse()", "grid = {grid}", "grid.append({numbers})"),
    *(
        "if xs: xs[{edge}] = a = {number}",
        "if ys: ys[{edge}] += {number}",
        "if a in xs: xs.remove(a)",
        "pass",
    ),
    *("if len(xs) > 2: b = xs.pop()", "if grid: grid[-1].append({number})", "pair = {pair}", "word = {text}"),
    *("me = {player}", "if len(deck) > 3: card = deck.draw(); hand.add(card)", "deck.shuffle()", "{call}"),
    *(
        "if card in hand: hand.remove(card); deck.add(card)",
        "COUNTS[{edge}] += 1",
        "xs.sort(key=abs, reverse=True)",
    ),
]
RISKS = ["a = xs[{small}]", "b = {number} // {number}", "ys.remove({number})", "a, b = xs", "c = max(ys)"]
RISKS += ["a = {anything} + 1", "card = hand.draw()", "b = sometimes", "c = {anything} < 1", "xs.pop()"]
START = """\
from pnp.rules import Pile, nobody, players, roll, rules, tie, turns, win
LIMIT = 4
TABLE = [(n, n * n - LIMIT) for n in range(3)]
COUNTS = [0, 0]
def down(n):
    return 1 if n <= 0 else n + down(n - 1)
"""
SETTING = "c, ys, grid, pair, word, card = 2, [3, 1, 2], [[1], xs], (a, b), 'sun', deck[0]"
PARAMETERS = "a, xs, me, deck, hand, b=3"


class Writer:
    def __init__(self, seed):
        self.rng, self.functions, self.can_choose = random.Random(seed), [], False

    def fill(self, shape, depth):
        writer = self

        class Parts(dict):
            def __missing__(self, kind):
                return writer.part(kind, depth - 1)

        return shape.format_map(Parts())

    def part(self, kind, depth):
        pick = self.rng.choice
        plain = {"small": range(-3, 7), "digit": range(4), "edge": (0, -1), "stride": (1, 2, -1, -2)}
        if kind in plain:
            return f"({pick(plain[kind])})"
        if kind == "choice":
            return self.fill("{player}.choose('pick', {filled})" if self.can_choose else "{number}", depth)
        if kind == "call":
            names = [name for name, chooses in self.functions if self.can_choose or not chooses]
            more = pick(["", ", {number}", ", b={number}"])
            return (
                self.fill(f"{pick(names)}({{number}}, {{numbers}}, me, deck, hand{more})", depth)
                if names
                else "a"
            )
        if kind in VARIABLES and (depth <= 0 or self.rng.random() < 0.25):
            return pick(VARIABLES[kind])
        return self.fill(pick(SHAPES[kind] if depth > -2 else SHAPES[kind][:1]), depth)

    def block(self, length, depth, ways_out):
        lines = []
        for _ in range(length):
            luck = self.rng.random()
            if depth and luck < 0.3:
                lines += self.compound(depth, ways_out)
            elif luck < 0.45 and self.can_choose:
                lines.append(self.fill("me.choose('see', [{anything}, (a, b, c, xs, ys, grid, COUNTS)])", 3))
            elif luck < 0.5:
                lines.append(self.fill(f"if {{test}} and {{test}}: {self.rng.choice(ways_out)}", 2))
            else:
                lines.append(self.fill(self.rng.choice(RISKS if luck > 0.992 else STATEMENTS), 3))
        return lines

    def compound(self, depth, ways_out):
        def inner(*more):
            return [
                f"    {line}" for line in self.block(self.rng.randint(1, 3), depth - 1, [*ways_out, *more])
            ]

        head = self.rng.choice(
            [
                *(
                    "if {test}:",
                    "if {anything}:",
                    "for c in list({sequence})[:4]:",
                    "for a, b in enumerate(xs[:3]):",
                ),
                *("for b in range({small}, {small}, {stride}):", "for c, a in zip(ys, range(3)):", "while"),
            ]
        )
        if head == "while":
            counter = f"n{depth}"
            start = [
                f"{counter} = 0",
                self.fill(f"while {counter} < 3 and {{test}}:", 2),
                f"    {counter} += 1",
            ]
        else:
            start = [self.fill(head, 2)]
        lines = [*start, *(inner() if head.startswith("if") else inner("break", "continue"))]
        return [*lines, "else:", *inner()] if self.rng.random() < 0.3 else lines

    def source(self):
        text = START
        for number in range(3):
            self.can_choose = self.rng.random() < 0.5
            body = [SETTING, "if a > 0: sometimes = 1", *self.block(3, 2, ["return {number}"])]
            body.append(self.fill("return {number}", 2))
            text += "\n    ".join([f"def f{number}({PARAMETERS}):", *body]) + "\n"
            self.functions.append((f"f{number}", self.can_choose))
        self.can_choose = True
        turn = [
            *self.block(6, 2, ["continue", "continue", "win({player})"]),
            "me.choose('see', [(a, b, c, xs, ys)])",
        ]
        body = [
            "deck, hand, a, b, xs, played = Pile('cards', seen_by=nobody), Pile(), roll(9), 1, [], 0",
            *(
                SETTING,
                "if a > 2: sometimes = 1",
                "for me in turns():",
                "    played += 1",
                "    if played > 4: tie()",
            ),
            *(f"    {line}" for line in turn),
        ]
        return text + "\n    ".join(["def play():", *body]) + "\n"
