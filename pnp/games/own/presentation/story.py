"""Tells what a choice brought about, from the log of a watched game."""

from dataclasses import dataclass, field
from itertools import groupby

from pnp.diagnostics import counted, listed
from pnp.games.own.presentation.places import figures_of, piles_of, plain_name
from pnp.games.own.presentation.views import Positions, log_of, positions_in, roll_of, scene_of
from pnp.games.own.presentation.words import label, piece_name, sentence, worded
from pnp.games.own.world import Snapshot, is_among
from pnp.play.views import ORDINARY, ROUTINE, TURNING_POINT, Event, Roll
from pnp.rules.runtime import memory
from pnp.rules.runtime.memory import SHIFT, TAG, At, Told

_MAX_NAMED = 6


@dataclass
class _Passage:
    """All or part of one turn."""

    turn: int
    seat: int | None
    sentences: list[str] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    weight: int = ROUTINE


class _Teller:
    def __init__(self, after: Snapshot, seat: int | None, positions: Positions, passage: _Passage) -> None:
        self.after, self.seat, self.positions, self.passage = after, seat, positions, passage
        self.box, self.piles, self.events = after.image.box, piles_of(after), list[Event]()

    def say(self, text: str, weight: int = ROUTINE) -> None:
        self.passage.sentences.append(sentence(text))
        self.passage.weight = max(self.passage.weight, weight)

    def close(self) -> None:
        passage = self.passage
        if passage.sentences:
            scene = scene_of(self.after, self.positions, self.seat) if self.box.shows_board else None
            side = None if passage.seat is None else self.box.sides[passage.seat]
            heading = f"Turn {passage.turn}" if passage.turn else ""
            self.events.append(
                Event(
                    " ".join(passage.sentences),
                    side,
                    scene,
                    tuple(passage.rolls[-6:]),
                    passage.weight,
                    heading,
                )
            )

    def _sees(self, seats: int) -> bool:
        return self.seat is None or is_among(self.seat, seats >> SHIFT)

    def _pile(self, pile: int) -> str:
        if not (named := self.piles.get(pile)):
            return "a pile"
        name = named.name + " pile" * named.name.endswith(("ed", "won", "en"))
        return f"the {name}" if named.seat is None else f"{self.box.titles[named.seat]}'s {name}"

    def follow(self) -> None:
        def run(entry: list[int]) -> tuple[int, int]:
            return entry[0], entry[2] if entry[0] == Told.ADD else 0

        for (told, pile), group in groupby(log_of(self.after), run):
            entries = [entry[1:] for entry in group]
            if told == Told.ADD:
                self._added(pile, entries)
            elif told == Told.ROLL:
                who = (
                    "The dice show"
                    if self.passage.seat is None
                    else f"{self.box.titles[self.passage.seat]} rolls"
                )
                self.say(f"{who} {listed(label(self.after, value, None) for _, value, _ in entries[:20])}")
                self.passage.rolls += (roll for entry in entries for roll in roll_of(self.after, *entry))
            elif told == Told.FIELD:
                self._changed(entries)
            else:
                for entry in entries:
                    self._happened(told, *entry)

    def _added(self, pile: int, entries: list[list[int]]) -> None:
        names = [piece_name(self.after, piece, True) for piece, _, seers in entries if self._sees(seers)]
        names = names if len(names) <= _MAX_NAMED else []
        noun = self.box.nouns[self.box.pieces[entries[0][0] >> SHIFT].component]
        rest = [counted(len(entries) - len(names), noun)] * (len(names) < len(entries))
        self.say(f"{listed([*names, *rest])} {'goes' if len(entries) == 1 else 'go'} to {self._pile(pile)}")

    def _changed(self, entries: list[list[int]]) -> None:
        """Only the last of a run of changes to one field is told."""
        after, last = self.after, {(thing, self.after.text(name)): value for thing, name, value in entries}
        for (thing, name), value in last.items():
            is_piece = thing & TAG == memory.PIECE
            if is_piece and not after.knows(self.seat, thing):
                continue
            owner = self.box.pieces[thing >> SHIFT].side if is_piece else None
            whose = f"{self.box.titles[self.box.sides.index(owner)]}'s " if owner else ""
            who = whose + label(after, thing, None)
            if is_piece and name == "square" and value == memory.NONE:
                self.positions.pop(thing, None)
                self.say(f"{who} leaves the board", ORDINARY)
            elif is_piece and name == "square":
                self.positions[thing] = (
                    value,
                    last.get((thing, "turn"), positions_in(after).get(thing, (0, 0))[1]),
                )
                self.say(f"{who} goes to {label(after, value, None)}", ORDINARY)
            elif name in after.image.program.fields_set and self.passage.turn and value & TAG != memory.PIECE:
                self.say(f"{who}'s {plain_name(name)}: {label(after, value, self.seat)}", ORDINARY)

    def _happened(self, told: int, first: int, second: int, third: int) -> None:
        after = self.after
        match told:
            case Told.TURN:
                self.close()
                self.passage = _Passage(second >> SHIFT, first >> SHIFT)
            case Told.SHUFFLE:
                self.say(f"{self._pile(first)} is shuffled")
            case Told.SHOW:
                seers = [title for seat, title in enumerate(self.box.titles) if second >> SHIFT >> seat & 1]
                to = "" if len(seers) == len(self.box.titles) else f" to {listed(seers) or 'nobody'}"
                self.say(f"{piece_name(after, first, self._sees(third))} is shown{to}", ORDINARY)
            case Told.WORDS:
                self.say(worded(after, first, self.seat), TURNING_POINT)
            case Told.REVEAL:
                self.say(f"{label(after, first, None)} reveals {label(after, second, self.seat)}", ORDINARY)
            case Told.DROP_OUT:
                self.say(f"{label(after, first, None)} is out", TURNING_POINT)


def opening(state: Snapshot, seat: int | None) -> tuple[Event, ...]:
    teller = _Teller(state, seat, {}, _Passage(0, None))
    teller.follow()
    teller.close()
    return tuple(teller.events)


def narration(before: Snapshot, action: int, after: Snapshot, seat: int | None) -> tuple[Event, ...]:
    chooser, prompt = before[At.SEAT], before[At.PROMPT]
    turn = (
        before[At.TURNS] if before.image.program.calls("next_turn", "start_turn") else before[At.CHOICES] + 1
    )
    teller = _Teller(after, seat, positions_in(before), _Passage(turn, chooser))
    who, is_own = teller.box.titles[chooser], seat in (None, chooser)
    asked = worded(before, prompt, seat) if is_own or prompt & TAG == memory.TEXT else ""
    if before[At.IS_SECRET] and not is_own:
        teller.say(f"{who} chooses in secret")
    elif before[At.LISTED]:
        # What the others know of a chosen piece depends on where it went.
        known = Snapshot(before.image, before.head, _with_knowledge(before, after))
        chosen = label(before if is_own else known, before.options[action], seat)
        teller.say(
            f"{who} ({asked.rstrip('.:')}): {chosen}" if asked else f"{who}: {chosen}",
            len(before.options) > 1,
        )
    if seat is None or not after[At.GROUPS]:
        old, fields = figures_of(before, seat, True), figures_of(after, seat, False)
        new = {
            n: words
            for n, words in figures_of(after, seat, True).items()
            if n.seat is not None and n not in fields
        }
        changes = [
            f"{teller.box.titles[n.seat or 0]}'s {n.name}: {words}"
            for n, words in new.items()
            if old.get(n, words) != words
        ]
    else:
        changes = []
    teller.follow()
    for change in changes:
        teller.say(change, ORDINARY)
    teller.close()
    return tuple(teller.events)


def _with_knowledge(before: Snapshot, after: Snapshot) -> memoryview:
    pieces = before[At.PIECES]
    return memoryview(after.heap[:pieces].tobytes() + before.heap[pieces:].tobytes()).cast("q")
