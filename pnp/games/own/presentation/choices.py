"""Tells a choice in the designer's own words: `Buy a card` and its answer become `Blue buys Kite`."""

import re

from pnp.diagnostics import with_article
from pnp.games.own.presentation.clauses import Clause
from pnp.games.own.presentation.words import (
    full_name,
    label,
    parts_of,
    plain_name,
    singular,
    turn_of,
    worded,
)
from pnp.games.own.world import Snapshot
from pnp.rules.runtime import memory
from pnp.rules.runtime.memory import SHIFT, TAG, At

_MOTIONS = """advance climb crawl drive fly go hop jump leap march move retreat return ride run sail slide
    step swim travel walk""".split()  # noqa: SIM905
_VERBS = frozenset(
    _MOTIONS
    + """accept activate add aim ask assign attack bank bet bid block bluff build burn buy call capture cast
    catch challenge check choose claim collect cook cover craft cut deal declare decline defend deliver deploy
    destroy dig discard do draft draw drop eat end enter equip exchange explore feed fight fire fish flee flip
    fold follow gain gather give grow guess hand harvest heal hide hire hit hold hunt keep launch lay lead
    leave load look make mark name offer open pass pay peek pick place plant play press pull push put raise
    recruit reroll remove repair reserve rest reveal rob roll rotate save score search select sell send set
    shoot show skip spend stand start stay steal stick stop summon swap take throw trade turn twist upgrade
    use visit vote wait work""".split()  # noqa: SIM905
)
"""A prompt that starts otherwise, such as `Your move`, may be no order, and so is quoted."""
_ASKING = r"\b(?:whom?|what|where|which(?: \w+)?)$"
_PREPOSITION = r"\b(?:at|for|from|in|into|on|onto|to|with)$"
_SQUARES = ("square", "space", "hex", "cell", "spot")


def _order(words: str) -> tuple[str, str] | None:
    """The verb of an order and what follows it, as it is said of somebody else."""
    found = re.fullmatch(r"([A-Za-z]+)(?: (.*))?", words.strip().rstrip(".:?!"))
    if not found or found[1].lower() not in _VERBS or re.search(r"\byou\b|[:.?!] ", found[2] or ""):
        return None
    rest = re.sub(r"\byour(s?)\b", r"their\1", found[2] or "")
    return found[1].lower(), re.sub(r"\bany (?!of\b)(\w*[^s\W])\b", lambda noun: with_article(noun[1]), rest)


class Chosen:
    """One answer to the question in `state`, as `seat` may know it."""

    def __init__(self, state: Snapshot, action: int, seat: int | None) -> None:
        self._state, self._seat, self._chooser = state, seat, state[At.SEAT]
        self._option, self._who = state.options[action], state.image.box.titles[self._chooser]
        prompt = state[At.PROMPT]
        is_heard = seat in (None, self._chooser) or prompt & TAG == memory.TEXT
        self._asked = worded(state, prompt, seat).strip() if is_heard else ""
        self._asked_of = [part for part in parts_of(state, prompt) if is_heard and self._is_named(part)]
        self._parts = parts_of(state, self._option)
        self.pieces = [*filter(self._is_named, self._parts), *self._asked_of]
        """Those that the words name."""
        self.unseen = [
            part for part in self._parts if part & TAG == memory.PIECE and not self._is_named(part)
        ]
        self.squares = [part for part in self._parts if part & TAG == memory.SQUARE]
        self.is_deed = True
        """Whether the words say what is done with them, and not only that they were chosen."""
        self.clauses = self._clauses()

    def _is_named(self, value: int) -> bool:
        return value & TAG == memory.PIECE and self._state.knows(self._seat, value)

    def _name(self, value: int) -> str:
        if value & TAG == memory.PIECE:
            return full_name(self._state, value, self._is_named(value), self._chooser)
        return label(self._state, value, self._seat)

    def _clauses(self) -> list[Clause]:
        state, tag, asked = self._state, self._option & TAG, self._asked
        # Among `fire`, `water` and `earth`, the first is no deed.
        are_deeds = all(_order(state.text(option)) for option in state.options if option & TAG == memory.TEXT)
        if tag == memory.TEXT and are_deeds and (order := _order(state.text(self._option))):
            if asked.startswith("What") and len(self._asked_of) == 1:
                return [Clause(full_name(state, self._asked_of[0], True), *order, are_many=False)]
            return [Clause(self._who, *order)]
        if len(state.options) > state[At.LISTED]:
            asked = re.sub(r",? or .*", "", asked)  # That is the `otherwise`.
        order = None if ", or " in asked else _order(asked)
        if order and tag == memory.BOOLEAN:
            is_yes = self._option == memory.TRUE
            return [Clause(self._who, *(order if is_yes else ("do", " ".join(("not", *order)).strip())))]
        if order and state.options.index(self._option) < state[At.LISTED]:
            return [Clause(self._who, order[0], self._answered(*order))]
        self.is_deed = False
        answer = "".join(self._answer("choose"))
        if self._asked.endswith("?"):
            return [Clause("", "", self._asked), Clause(self._who, "choose", answer)]
        return [Clause(self._who, "choose", answer + f" ({self._asked.rstrip('.:')})" * bool(self._asked))]

    def _answer(self, verb: str) -> tuple[str, str]:
        """What was chosen, and then where it goes if the option says so."""
        parts, turn_deg = self._parts, turn_of(self._state, self._parts)
        things = parts if turn_deg is None else parts[:-1]
        if [part & TAG for part in things] != [memory.PIECE, memory.SQUARE]:
            return self._name(self._option), ""
        where = f" {'to' if verb in _MOTIONS else 'at'} {self._name(things[1])}"
        return self._name(things[0]), where + f", turned {turn_deg}°" * bool(turn_deg)

    def _answered(self, verb: str, rest: str) -> str:
        """The answer takes the place of the words that stand for it, or else follows them."""
        what, where = self._answer(verb)
        first = self._parts[0] if where else self._option
        if first & TAG == memory.SQUARE:
            rest = re.sub(r" ?\bwhere$", "", rest)
        for stand_in in (_ASKING, *(rf"\b(?:an?|one) (?:\w+ )?{re.escape(n)}\b" for n in self._nouns(first))):
            if found := re.search(stand_in, rest):
                return f"{rest[: found.start()]}{what}{rest[found.end() :]}{where}"
        if re.search(_PREPOSITION, rest):
            return f"{rest} {what}{where}"
        is_tile = first & TAG == memory.PIECE and self._state.image.box.pieces[first >> SHIFT].is_tile
        if first & TAG == memory.SQUARE or (is_tile and verb in _MOTIONS and not where):
            return f"{rest} {'to' if verb in _MOTIONS else 'at'} {what}".strip()
        return f"{rest}: " * bool(rest) + what + where

    def _nouns(self, value: int) -> tuple[str, ...]:
        if value & TAG == memory.PIECE:
            box = self._state.image.box
            component = box.pieces[value >> SHIFT].component
            return box.nouns[component], singular(plain_name(component).rpartition(" ")[2])
        return {memory.SQUARE: _SQUARES, memory.PLAYER: ("player", "rival", "opponent")}.get(value & TAG, ())
