"""Tells what happened, turn by turn, from the logs of a watched game."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from pnp.diagnostics import counted, listed, possessive, with_article
from pnp.games.own.presentation.choices import Chosen
from pnp.games.own.presentation.clauses import Clause, prose
from pnp.games.own.presentation.places import NAMELESS, named_values, piles_of, seat_figures
from pnp.games.own.presentation.standings import standing_clauses
from pnp.games.own.presentation.views import MAX_ROLLS, cue_of, log_of, positions_in, roll_of, scene_of
from pnp.games.own.presentation.words import full_name, full_names, label, plain_name, worded
from pnp.games.own.world import Snapshot, is_among
from pnp.play.views import ORDINARY, ROUTINE, TURNING_POINT, Event, Roll
from pnp.rules.runtime import memory
from pnp.rules.runtime.memory import SHIFT, TAG, At, Told

_MAX_NAMED = 6
_MAX_DICE = 20
_MAX_CLAUSES = 24
"""A turn that has more goes on in another passage, so that each fits under a picture."""
_SET_UP = "Set-up"


@dataclass
class _Passage:
    """All or part of one turn. `changes` has each figure's first and last value, and `moves` each piece's."""

    heading: str
    seat: int | None
    clauses: list[Clause] = field(default_factory=list)
    changes: dict[tuple[int, str], tuple[int, int]] = field(default_factory=dict)
    moves: dict[int, tuple[int, int]] = field(default_factory=dict)
    rolls: list[Roll] = field(default_factory=list)
    weight: int = ROUTINE


class _Teller:
    """Follows a game for `seat`: from `start`, or from before its set-up."""

    def __init__(self, start: Snapshot, seat: int | None, *, from_set_up: bool) -> None:
        self.after, self.seat, self.box, self.events = start, seat, start.image.box, list[Event]()
        self.has_turns = start.image.program.calls("next_turn", "start_turn")
        self.positions = {} if from_set_up else positions_in(start)
        self.figures = {} if from_set_up else self._figures(start)
        self.chosen: Chosen | None = None
        """The last choice of this turn. What its words have said is not told again."""
        self.drawn_from: set[int] | None = None
        """The pieces that lay face down before it. In the set-up, all did."""
        self.actor: int | None = None
        """Whoever last chose or began a turn, and so is taken to roll."""
        if from_set_up:
            self.passage = _Passage("", None)
            self._follow(start)
        else:
            self.piles = piles_of(start)
            mover = start[At.MOVER] >> SHIFT if start[At.TURNS] else None
            self.passage = _Passage(f"Turn {start[At.TURNS]}" if start[At.TURNS] else _SET_UP, mover)

    def _figures(self, state: Snapshot) -> dict[tuple[int, str], int]:
        fields = {(thing, name): value for name, thing, value in named_values(state)}
        return fields | seat_figures(state, with_variables=self.seat is None or not state[At.GROUPS])

    def _say(self, *clauses: Clause, weight: int = ROUTINE) -> None:
        self.passage.clauses += clauses
        self.passage.weight = max(self.passage.weight, weight)

    def begin(self, heading: str, seat: int | None) -> None:
        """Closes the passage so far."""
        passage, self.passage = self.passage, _Passage(heading, seat)
        changed = {key: new for key, (old, new) in passage.changes.items() if new != (old or memory.FALSE)}
        if text := prose([*passage.clauses, *standing_clauses(self.after, changed, self.seat)]):
            side = None if passage.seat is None else self.box.sides[passage.seat]
            scene = scene_of(self.after, self.positions, self.seat) if self.box.shows_board else None
            if scene and passage.heading.startswith("Turn"):
                cues = (cue for move in passage.moves.values() for cue in cue_of(self.after, *move, side))
                scene = replace(scene, cues=tuple(dict.fromkeys(cues)))
            weight = max(passage.weight, ORDINARY if changed else ROUTINE)
            rolls = tuple(passage.rolls[-MAX_ROLLS:])
            self.events.append(Event(text, side, scene, rolls, weight, passage.heading))

    def finish(self) -> tuple[Event, ...]:
        self.begin("", None)
        return tuple(self.events)

    def step(self, before: Snapshot, action: int, after: Snapshot) -> None:
        self.actor = chooser = before[At.SEAT]
        if not self.has_turns:
            self.begin(f"Turn {before[At.CHOICES] + 1}", chooser)
        elif not self.passage.heading or len(self.passage.clauses) >= _MAX_CLAUSES:
            self.begin(self.passage.heading or _SET_UP, self.passage.seat)
        if before[At.IS_SECRET]:
            is_known, unknown = self.seat in (None, chooser), Clause(self.box.titles[chooser], "choose")
            *asked, deed = Chosen(before, action, self.seat).clauses if is_known else [unknown]
            self.chosen = None  # Nothing has come of it yet, so all that does is told.
            self._say(*asked, deed._replace(rest=f"{deed.rest} in secret".strip()))
        else:
            # What the others know of a chosen piece depends on where it went.
            known = before if self.seat in (None, chooser) else _with_knowledge(before, after)
            self.chosen = Chosen(known, action, self.seat)
            self._say(*self.chosen.clauses, weight=ORDINARY if before.options[1:] else ROUTINE)
        self.drawn_from = {p for pile in self.piles if not before.about(pile) for p in before.items(pile)}
        self._follow(after)

    def _follow(self, after: Snapshot) -> None:
        def run(entry: list[int]) -> tuple[int, int]:
            return entry[0], entry[2] if entry[0] == Told.ADD else 0

        self.after, self.piles, figures = after, piles_of(after), self._figures(after)
        for (thing, name), value in figures.items():  # The log has fields, but not the items of lists.
            if name not in after.image.program.fields_set and (thing, name) in self.figures:
                self._note(thing, name, value)
        for (told, pile), group in groupby(log_of(after), run):
            entries = [entry[1:] for entry in group]
            if told == Told.ADD:
                self._added(pile, entries)
            elif told == Told.ROLL:
                self._rolled(entries)
            elif told == Told.FIELD:
                self._changed(entries)
            else:
                for entry in entries:
                    self._happened(told, *entry)
        self.figures = figures

    def _sees(self, seats: int) -> bool:
        return self.seat is None or is_among(self.seat, seats >> SHIFT)

    def _was_told(self, piece: int) -> bool:
        """The choice has said what becomes of it, as far as its first move."""
        is_told = bool(self.chosen and self.chosen.is_deed and piece in self.chosen.pieces)
        if self.chosen and is_told:
            self.chosen.pieces.remove(piece)
        return is_told

    def _pile(self, pile: int) -> str:
        """Empty for one that the rules have no name for."""
        named = self.piles.get(pile)
        if not named or named.name == NAMELESS:
            return ""
        name = named.name + " pile" * named.name.endswith(("ed", "won", "en"))
        if named.seat is not None:
            return f"{possessive(self.box.titles[named.seat])} {name}"
        return name if name[-1].isdecimal() and " on " not in name else f"the {name}"

    def _rolled(self, entries: list[list[int]]) -> None:
        faces = [(label(self.after, value, None), value & TAG) for _, value, _ in entries[:_MAX_DICE]]
        shown = listed(with_article(face) if tag == memory.TEXT else face for face, tag in faces)
        if self.actor is None:
            self._say(Clause("the dice" if entries[1:] else "the die", "show", shown))
        else:
            self._say(Clause(self.box.titles[self.actor], "roll", shown))
        self.passage.rolls += (roll for entry in entries for roll in roll_of(self.after, *entry))

    def _added(self, pile: int, entries: list[list[int]]) -> None:
        entries = [entry for entry in entries if not self._was_told(entry[0])]
        if not entries:
            return
        name, owner = self._pile(pile), self.piles[pile].seat if pile in self.piles else None
        seen = [piece for piece, _, seers in entries if self._sees(seers)]
        seen = seen if len(seen) <= _MAX_NAMED else []
        noun, unnamed = (
            self.box.nouns[self.box.pieces[entries[0][0] >> SHIFT].component],
            len(entries) - len(seen),
        )
        rest = [f"a {noun}" if unnamed == 1 else counted(unnamed, noun)] * bool(unnamed)
        what = listed([*full_names(self.after, seen, owner), *rest])
        are_drawn = self.drawn_from is None or all(entry[0] in self.drawn_from for entry in entries)
        if owner is not None and name.endswith(" hand") and are_drawn:
            self._say(Clause(self.box.titles[owner], "draw", what))
        else:
            deed = ("go", f"to {name}") if name else ("be", "set aside")
            self._say(Clause(what, *deed, are_many=len(entries) > 1))

    def _note(self, thing: int, name: str, value: int) -> None:
        if (
            self.passage.heading.startswith("Turn")
            and value & TAG != memory.PIECE
            and not value & memory.IN_HEAP
        ):
            first = self.passage.changes.get((thing, name), (self.figures.get((thing, name), 0),))[0]
            self.passage.changes[thing, name] = first, value
        self.figures[thing, name] = value

    def _changed(self, entries: list[list[int]]) -> None:
        """Only the last of a run of changes to one field is told."""
        after, last = self.after, {(thing, self.after.text(name)): value for thing, name, value in entries}
        for (thing, name), value in last.items():
            is_piece = thing & TAG == memory.PIECE
            if is_piece and not after.knows(self.seat, thing):
                continue
            if is_piece and name == "square":
                self._moved(
                    thing, value, last.get((thing, "turn"), positions_in(after).get(thing, (0, 0))[1])
                )
            elif name in after.image.program.fields_set:
                self._note(thing, name, value)

    def _moved(self, piece: int, square: int, turn: int) -> None:
        start, who = self.positions.pop(piece, (memory.NONE, 0))[0], full_name(self.after, piece, True)
        if square == memory.NONE:
            self._say(Clause(who, "leave", "the board", are_many=False), weight=ORDINARY)
            return
        self.positions[piece] = square, turn
        self.passage.moves[piece] = self.passage.moves.get(piece, (start,))[0], square
        aims = self.chosen.squares if self.chosen and self.chosen.is_deed else []
        owner = self.after.column("owner", memory.PIECE)[piece >> SHIFT]
        is_actors = self._was_told(piece) or owner == memory.NONE or owner >> SHIFT == self.actor
        if is_actors and aims[-1:] == [square]:
            aims.clear()
        elif square != start or (is_actors and aims):
            ends = (aims[-1] if is_actors and aims else start), square
            old, new = (self.box.squares[end >> SHIFT].number if end != memory.NONE else None for end in ends)
            way = "" if old is None or new is None else "back " if new < old else "on "
            where = f"{way}to {label(self.after, square, None)}"
            self._say(Clause(who, "go", where, are_many=False), weight=ORDINARY)

    def _happened(self, told: int, first: int, second: int, third: int) -> None:
        after = self.after
        match told:
            case Told.TURN:
                self.actor, self.chosen = first >> SHIFT, None
                self.begin(f"Turn {second >> SHIFT}", self.actor)
            case Told.SHUFFLE:
                kinds = {self.box.pieces[piece >> SHIFT].component for piece in after.items(first)}
                if name := self._pile(first) or listed(f"the {plain_name(kind)}" for kind in sorted(kinds)):
                    self._say(Clause(name, "be", "shuffled"))
            case Told.SHOW if not self._was_told(first):
                seers = [title for seat, title in enumerate(self.box.titles) if second >> SHIFT >> seat & 1]
                name = full_name(after, first, self._sees(third))
                if not self._sees(third) and self.chosen and first in self.chosen.unseen:
                    return
                if len(seers) == len(self.box.titles):
                    self._say(Clause(name, "be", "turned up", are_many=False), weight=ORDINARY)
                elif seers:
                    self._say(Clause(listed(seers), "see", name, bool(seers[1:]) or None), weight=ORDINARY)
            case Told.WORDS:
                self._say(Clause("", "", worded(after, first, self.seat)), weight=TURNING_POINT)
            case Told.REVEAL:
                who = label(after, first, None)
                self._say(Clause(who, "reveal", label(after, second, self.seat)), weight=ORDINARY)
            case Told.DROP_OUT:
                self._say(Clause(label(after, first, None), "be", "out"), weight=TURNING_POINT)


def opening(state: Snapshot, seat: int | None) -> tuple[Event, ...]:
    return _Teller(state, seat, from_set_up=True).finish()


def narration(before: Snapshot, action: int, after: Snapshot, seat: int | None) -> tuple[Event, ...]:
    teller = _Teller(before, seat, from_set_up=False)
    teller.step(before, action, after)
    return teller.finish()


def whole_story(states: Sequence[Snapshot], actions: Sequence[int]) -> tuple[list[Event], list[Event]]:
    """What came before the first turn or choice, and then an event for each turn."""
    teller = _Teller(states[0], None, from_set_up=True)
    for before, action, after in zip(states, actions, states[1:], strict=False):
        teller.step(before, action, after)
    events = teller.finish()
    return [event for event in events if not event.heading], [event for event in events if event.heading]


def _with_knowledge(before: Snapshot, after: Snapshot) -> Snapshot:
    pieces = before[At.PIECES]
    heap = memoryview(after.heap[:pieces].tobytes() + before.heap[pieces:].tobytes()).cast("q")
    return Snapshot(before.image, before.head, heap)
