"""Reads a question about a roll: which dice, and what is asked of them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from pnp.diagnostics import suggest
from pnp.playtest.odds.conditions import NUMBER_WORDS, tokens_of
from pnp.playtest.odds.patterns import PatternReader
from pnp.playtest.odds.question import (
    NAME,
    VALUE,
    Bounds,
    Condition,
    Dice,
    HowMany,
    Kind,
    Question,
    Symbols,
    Test,
    Total,
    plain,
)
from pnp.spec.model.components import DieItem
from pnp.spec.model.game import Game
from pnp.spec.model.values import BadValue, number_in

DICE_EXAMPLE = "total at least 8 on 2d6"
MAX_DICE = 100
MAX_FACES = 100
ROLL = re.compile(
    r"(?P<body>.*),? (?:on|when rolling|rolling|if i roll"
    r"|(?:with|in|from)(?= \d*d[\d\[]| .*\b(?:die|dice)\b))"
    r" (?:(?:a|one) (?:roll|throw) of )?(?P<dice>.+?)[?. ]*"
)
_TERM = re.compile(
    rf"(?:(?:the|an?) |(?P<number>\d{{1,9}} ?|(?:{'|'.join(NUMBER_WORDS)}) ))?"
    r"(?:d(?P<sides>\d{1,9})s?|d\[(?P<faces>.*)\]|(?P<name>.*?))(?: ?\b(?:die|dice))?"
)
_BETWEEN_TERMS = re.compile(r"(?:,? and |,| ?\+| plus | ?(?=- ?\d))(?![^\[]*\])")
_SYMBOL = re.compile(r"(?:(\d{1,2}) ?x? ?)?:([^:]+):")
_BLANK = "blank"


def read_roll(game: Game | None, body: str, typed_dice: str) -> Question:
    """The question whose conditions are `body`. The game's own dice answer to their names."""
    own, pool, names, bonus = _dice_of(game), [], [], 0
    for term in filter(None, map(str.strip, _BETWEEN_TERMS.split(typed_dice))):
        if re.fullmatch(r"-? ?\d{1,9}", term):
            bonus += int(term.replace(" ", ""))
        else:
            name, dice = _term(term, own)
            pool.append(dice)
            names.append(name)
    if not 1 <= (number := sum(dice.number for dice in pool)) <= MAX_DICE:
        raise BadValue(f"{number:,} dice cannot be rolled", f"roll from 1 to {MAX_DICE}, as in `2d6`")
    faces = [face for dice in pool for face in dice.faces]
    conditions, any_will_do = _RollReader(_in_plain_words(tokens_of(body)), faces, number).conditions()
    if bonus and not any(isinstance(condition, Total) for condition in conditions):
        raise BadValue(f"`{bonus:+}` adds to a total, and the question has none", f"as in `{DICE_EXAMPLE}+1`")
    written = " + ".join(names) + (f" {'+' if bonus > 0 else '-'} {abs(bonus)}" if bonus else "")
    return Question(written, number, conditions, any_will_do, tuple(pool), bonus)


def _dice_of(game: Game | None) -> dict[str, Sequence[str]]:
    """The faces of the game's dice, by name."""
    dice: dict[str, Sequence[str]] = {}
    for component, about in game.components.items() if game else ():
        for key, item in about.items.items():
            if isinstance(item, DieItem):
                numbered = re.fullmatch(r"d(\d{1,2})", key.lower())
                faces = item.faces or (_numbered(int(numbered[1])) if numbered else ())
                dice |= dict.fromkeys(map(plain, [key, *[component] * (len(about.items) == 1)]), faces)
    return dice


def _numbered(sides: int) -> list[str]:
    return [str(number) for number in range(1, min(sides, MAX_FACES + 1) + 1)]


def _term(term: str, own: Mapping[str, Sequence[str]]) -> tuple[str, Dice]:
    """Reads `2d6`, `3d[0, 0, 1]` or `2 wind dice`, and gives it as it will be written."""
    match = _TERM.fullmatch(term)
    assert match, "any words are a name"
    typed = (match["number"] or "1").strip()
    number = int(typed) if typed.isdecimal() else NUMBER_WORDS.index(typed)
    faces: Sequence[str]
    if match["faces"] is not None:
        faces = [face.strip() for face in match["faces"].split(",")]
        name = f"{number}d[{', '.join(faces)}]"
    elif match["sides"] and f"d{match['sides']}" not in own:
        name, faces = f"{number}d{match['sides']}", _numbered(int(match["sides"]))
    else:
        key = _own_name(match["name"] or (f"d{match['sides']}" if match["sides"] else ""), own)
        faces = own[key]
        is_plain = list(faces) == _numbered(len(faces))
        name = f"{number}d{len(faces)}" if is_plain else f"{number} {key} {'die' if number == 1 else 'dice'}"
    if not 1 <= len(faces) <= MAX_FACES or not number:
        raise BadValue(f"`{term}` cannot be rolled", f"roll at least one die, of 1 to {MAX_FACES} faces")
    return name, Dice(number, tuple(_face(face, count) for face, count in Counter(faces).items()))


def _own_name(name: str, own: Mapping[str, Sequence[str]]) -> str:
    if not name and len(set(map(tuple, own.values()))) == 1:
        return next(iter(own))
    if found := next(
        (form for form in (name, f"{name} die", f"{name} dice", name[:-1]) if form in own), None
    ):
        return found
    hint = "write them as `2d6` or `2d[0, 0, 1]`" + (f", or by name: {suggest(name, own)}" if own else "")
    raise BadValue(
        f"there is no die called `{name}`" if name else "the question does not say which dice", hint
    )


def _face(text: str, count: int) -> Kind:
    """A face is a number, or symbols: `:hit: :hit:`, `2 :hit:`, `2 hits` and `hit hit` are each two."""
    text = plain(text)
    symbols = [name for times, name in _SYMBOL.findall(text) for _ in range(int(times or 1))]
    rest = _SYMBOL.sub(" ", text).strip(" +,-")
    rest = text if number_in(text) is not None else rest
    if (number := number_in(rest)) is None and rest:
        if several := re.fullmatch(r"(\d{1,2}) ?x? (\D+)", rest):
            symbols += [re.sub("(?<=ss)es$|(?<!s)s$", "", several[2])] * int(several[1])
        else:
            words = re.findall(r"[^\s,+]+", rest)
            symbols += words if len(set(words)) == 1 else [part.strip() for part in re.split("[,+]", rest)]
    if number is None and not symbols:
        symbols = [_BLANK]
    value = " ".join(sorted(symbols)) if number is None else f"{float(number):g}"
    return Kind(count, frozenset(symbols), {VALUE: value}, tuple(symbols))


def _in_plain_words(tokens: Iterable[str]) -> list[str]:
    """`6s`, `6's` and `sixes` as `6`, and `sum` as `total`."""
    plainer = {word + ("es" if word == "six" else "s"): str(n) for n, word in enumerate(NUMBER_WORDS)}
    plainer["sum"] = "total"
    return [plainer.get(token) or re.sub(r"(?<=\d)['’]?s$", "", token) for token in tokens]


class _RollReader(PatternReader):
    """Reads what is asked of a roll. On dice, a bare number is a face's value, and a total needs no field."""

    nouns = ("die", "dice")

    def _condition(self) -> Condition:
        start = self.position
        if extreme := self._extreme():
            return extreme
        if (bounds := self._bounds(bare_is_exact=True)) and self._next in ("", "and", "or"):
            return Total(self._numeric(VALUE, bounds), VALUE)
        self.position = start
        is_of_every_die = self._next in ("all", "only")
        found = super()._condition()
        if isinstance(found, HowMany) and len(found.groups) == 1 and not is_of_every_die:
            tests = found.groups[0]
            is_of_dice = {"die", "dice"} & set(self.tokens[start : self.position])
            if not is_of_dice and all(test == Test(NAME, test.wanted) for test in tests):
                return Symbols(found.bounds, tuple(str(test.wanted) for test in tests))
        return found

    def _starts_a_condition(self) -> bool:
        return (
            bool(self._take("highest", "lowest", "the highest", "the lowest"))
            or super()._starts_a_condition()
        )

    def _extreme(self) -> HowMany | None:
        """`highest at least 5` asks for one such die, and `highest at most 5` for all of them."""
        if not (which := self._take("highest", "lowest", "the highest", "the lowest")):
            return None
        self._take("die is", "die", "is", "of")
        bounds = self._bounds(bare_is_exact=False)
        if not bounds or bounds.limits[1:] or bounds.limits[0][0] == "exactly":
            raise BadValue(f"`{which}` needs one limit", f"write `{which} at least 5` or `{which} at most 2`")
        is_upward = bounds.limits[0][0] in ("at least", "more than")
        wanted = Fraction(1 if is_upward == which.endswith("highest") else self.hand)
        return HowMany(Bounds((("at least", wanted),)), ((Test(VALUE, bounds),),), self.nouns)

    def _total(self) -> Total:
        self._take("of", "is", "=")
        if not (bounds := self._bounds(bare_is_exact=True)):
            raise BadValue("the total is compared with nothing", f"write `{DICE_EXAMPLE}`")
        if self._next not in ("", "and", "or"):
            raise BadValue(f"`{self._next}` cannot follow a total", "join the parts with `and` or `or`")
        return Total(self._numeric(VALUE, bounds), VALUE)

    def _test(self) -> Test:
        while self._take("die", "dice", "showing", "shows", "show", "of", "with", "is", "are", "a", "an"):
            pass
        if symbol := self._take_known(self.values[NAME]):
            self._take("symbols", "symbol", "faces", "face")
            return Test(NAME, symbol)
        if not (bounds := self._bounds(bare_is_exact=True)):
            hint = suggest(self._next, self.values[NAME]) if self.values[NAME] else "as in `at least two 6s`"
            cause = (
                f"no face shows `{self._next}`"
                if self._next
                else "the question does not say which faces count"
            )
            raise BadValue(cause, hint)
        test = Test(VALUE, bounds)
        if not any(map(test.passes, self.kinds)):
            raise BadValue(f"no face shows {bounds}", f"for the sum of the dice, write `total {bounds}`")
        return test
