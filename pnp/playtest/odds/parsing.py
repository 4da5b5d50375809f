"""Reads a question typed in English. Anything that could mean two things is refused, never guessed at."""

import re

from pnp.diagnostics import counted, suggest
from pnp.playtest.odds.conditions import EXAMPLE, NUMBER_WORDS, tokens_of
from pnp.playtest.odds.dice import DICE_EXAMPLE, ROLL, read_roll
from pnp.playtest.odds.patterns import PatternReader
from pnp.playtest.odds.question import (
    Question,
    kinds_of,
    plain,
)
from pnp.spec.model.components import Flat, Standees
from pnp.spec.model.game import Game
from pnp.spec.model.values import BadValue

MAX_HAND = 1000
_MAX_LENGTH = 1000
_OPENING = re.compile(
    r"^(what (is|are) )?(the )?(odds|chances?|probability) of (drawing |getting |rolling )?"
)
_HAND = re.compile(
    r"(?P<body>.*?),? (?:in|among|when drawing|if i draw) (?:an? |the |my )?"
    r"(?:opening |starting )?(?:hand |draw |first |top )?(?:of )?"
    rf"(?P<hand>[0-9]{{1,9}}|{'|'.join(NUMBER_WORDS)})(?: card| tile| token| piece| draw)?s?(?: hand)?"
    r"(?: from (?P<deck>.+?))?[?. ]*"
)
_DICE_FIRST = re.compile(
    r"(?P<dice>\d*d\d[\dd+ -]*?) ?(?P<body>(?:[<>≤≥]|(?:at least|at most|over|under) ).*)"
)


def read_question(game: Game | None, text: str) -> Question:
    """Reads a question about a roll, or about a hand from the one deck or bag whose words it uses."""
    if len(text) > _MAX_LENGTH:
        raise BadValue("this question is too long", f"the most is {_MAX_LENGTH:,} characters")
    text = _OPENING.sub("", plain(text), count=1)
    if not (match := _HAND.fullmatch(text)):
        if roll := ROLL.fullmatch(text) or _DICE_FIRST.fullmatch(text):
            return read_roll(game, roll["body"], roll["dice"])
        hint = f"end it with the size of the hand, as in `{EXAMPLE}`, or with the dice: `{DICE_EXAMPLE}`"
        raise BadValue("the question does not say how many are drawn or rolled", hint)
    if game is None:
        raise BadValue("there is no deck to draw from", "name a game or a table before the question")
    hand = NUMBER_WORDS.index(match["hand"]) if match["hand"].isalpha() else int(match["hand"])
    tokens = tokens_of(match["body"])
    questions, faults = [], []
    for deck in _decks(game, match["deck"]):
        reader = PatternReader(tokens, kinds_of(game, deck), hand)
        try:
            questions.append(Question(deck, hand, *reader.conditions()))
        except BadValue as fault:
            faults.append((reader.position, fault))
    if not questions:
        raise max(faults, key=lambda pair: pair[0])[1]
    if questions[1:]:
        names = [question.component for question in questions]
        raise BadValue(f"this could be about `{'` or `'.join(names)}`", f"end it with `from {names[0]}`")
    size = sum(item.count for item in game.items(questions[0].component).values())
    if not 1 <= hand <= min(size, MAX_HAND):
        raise BadValue(
            f"a hand of {hand:,} cannot be drawn from {counted(size, 'piece')}",
            f"draw from 1 to {min(size, MAX_HAND):,}" if size else "give its items a count",
        )
    return questions[0]


def _decks(game: Game, named: str | None) -> list[str]:
    """The largest comes first, so that its words are the ones suggested for a slip."""
    decks = [name for name, component in game.components.items() if isinstance(component, Flat | Standees)]
    if not decks:
        raise BadValue("this game has nothing to draw from", "add cards, tiles or tokens to it")
    if named is None:
        return sorted(decks, key=game.piece_count, reverse=True)
    if matches := [deck for deck in decks if plain(deck) in (named, named.removeprefix("the "))]:
        return matches[:1]
    if named in ("the deck", "the bag"):
        return _decks(game, None)
    raise BadValue(f"there is no deck or bag called `{named}`", suggest(named, decks))
