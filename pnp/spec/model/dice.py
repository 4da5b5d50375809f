"""Dice to roll: one, such as `d6`, or several added up, such as `2d4`."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from pnp.spec.model.values import BadValue, Die, parse_die, typed_as

MAX_DICE = 6


@dataclass(frozen=True)
class DiceSum:
    """`number` dice of one shape, added up."""

    die: Die
    number: int = 1

    def __str__(self) -> str:
        return f"{self.number if self.number > 1 else ''}{self.die}"

    @property
    def lowest(self) -> int:
        return self.number

    @property
    def highest(self) -> int:
        return self.number * int(self.die)

    @property
    def mean(self) -> float:
        return (self.lowest + self.highest) / 2

    def chances(self) -> dict[int, float]:
        """Of each total."""
        ways = Counter({0: 1})
        for _ in range(self.number):
            before, ways = ways, Counter()
            for total, count in before.items():
                ways.update({total + face: count for face in range(1, self.die + 1)})
        rolls = ways.total()
        return {total: count / rolls for total, count in ways.items()}


def parse_dice(value: object) -> DiceSum:
    several = re.fullmatch(r"([0-9]{1,3})\s*(d[0-9]+)", str(value).strip().lower())
    if several and not 1 <= int(several[1]) <= MAX_DICE:
        raise BadValue(f"`{value}` cannot be rolled", f"roll 1 to {MAX_DICE} dice, such as `2d4`")
    try:
        return DiceSum(parse_die(several[2]), int(several[1])) if several else DiceSum(parse_die(value))
    except BadValue as fault:
        raise BadValue(fault.cause, "write a die from d1 to d100, such as `d6`, or several: `2d4`") from None


DiceValue = Annotated[
    DiceSum, PlainValidator(parse_dice), PlainSerializer(str), typed_as("string", "integer", example="d6")
]
