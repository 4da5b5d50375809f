"""One seat's view of a game, and what it clicks to make each choice."""

from collections import Counter
from functools import cached_property

from pnp.diagnostics import capitalised, counted
from pnp.games.own.presentation.places import Named, figures_of, named_values, piles_of
from pnp.games.own.presentation.words import label, parts_of, piece_name, sentence, turn_of, worded
from pnp.games.own.world import Snapshot
from pnp.play.views import Area, Choice, Held, Pick, Roll, View
from pnp.rules.runtime import memory
from pnp.rules.runtime.memory import PIECE, SHIFT, TAG, At, Told
from pnp.spec.model.scene import Cue, Laid, Scene

MAX_ROLLS = 6
_MAX_SPREAD = 10
"""A larger pile that is nobody's is stacked, with only its top piece showing."""

Positions = dict[int, tuple[int, int]]
"""The square and the turn of each piece on a board, as tagged words."""


def positions_in(state: Snapshot) -> Positions:
    pairs = zip(state.column("square", PIECE), state.column("turn", PIECE), strict=True)
    return {index << SHIFT | PIECE: pair for index, pair in enumerate(pairs) if pair[0] != memory.NONE}


def _is_drawn(state: Snapshot, square: int) -> bool:
    return state.image.box.shows_board and state.image.box.squares[square >> SHIFT].board == "board"


def _laid(state: Snapshot, piece: int, square: int, turn_deg: int, badge: str = "") -> Laid:
    printed, spot = state.image.box.pieces[piece >> SHIFT], state.image.box.squares[square >> SHIFT]
    return Laid(printed.component, printed.key, spot.square, printed.side, printed.number, turn_deg, badge)


def scene_of(state: Snapshot, positions: Positions, seat: int | None) -> Scene:
    """A piece's badge is the first number that the rules have set on it."""
    numbers = [
        (thing, value)
        for name, thing, value in named_values(state)
        if value & TAG == memory.NUMBER and state.has_changed(name, PIECE)
    ]
    badges = {thing: str(value >> SHIFT) for thing, value in reversed(numbers)}
    pieces = []
    for piece, (square, turn) in positions.items():
        if _is_drawn(state, square) and state.knows(seat, piece):
            turn_deg = (turn >> SHIFT) * 360 // state.image.box.pieces[piece >> SHIFT].edges
            pieces.append(_laid(state, piece, square, turn_deg, badges.get(piece, "")))
    return Scene(tuple(pieces))


def cue_of(state: Snapshot, start: int, end: int, side: str | None) -> tuple[Cue, ...]:
    """An arrow for a piece that has moved, and a frame for one that has come onto the board."""
    ends = [
        square for square in dict.fromkeys((start, end)) if square != memory.NONE and _is_drawn(state, square)
    ]
    squares = tuple(state.image.box.squares[square >> SHIFT].square for square in ends)
    return (Cue("arrow" if squares[1:] else "focus", squares, side=side),) if squares else ()


def log_of(state: Snapshot) -> list[list[int]]:
    """What happened since the last choice."""
    entries = map(state.items, state.items(state[At.LOG])) if state[At.LOG] else ()
    return [[told >> SHIFT, *rest] for told, *rest in entries]


def roll_of(state: Snapshot, die: int, value: int, faces: int) -> tuple[Roll, ...]:
    """Only a numbered die can be drawn."""
    return (Roll(faces >> SHIFT, value >> SHIFT),) if faces & TAG == memory.NUMBER else ()


class Sight:
    """What `seat` sees. Pieces are known to the page by their places, which say nothing of what they are."""

    def __init__(self, state: Snapshot, seat: int | None) -> None:
        self.state, self.seat, self.box = state, seat, state.image.box
        self.is_chooser = state.is_choosing and seat in (None, state[At.SEAT])
        parts = (part for option in state.options * self.is_chooser for part in parts_of(state, option))
        self.offered = list(dict.fromkeys(part for part in parts if part & TAG == PIECE))
        self.positions, self.ids = positions_in(state), dict[int, str]()

    def _area(self, number: int, named: Named, pieces: list[int], is_stacked: bool) -> Area:
        held = []
        for place, piece in enumerate(pieces):
            if not is_stacked or piece in self.offered or place == len(pieces) - 1:
                printed, name = self.box.pieces[piece >> SHIFT], f"{number}.{place}"
                self.ids.setdefault(piece, name)
                is_known = self.state.knows(self.seat, piece)
                face = (printed.key, printed.side, printed.number) if is_known else (None, None, 1)
                held.append(Held(name, printed.component, *face))
        noun = self.box.nouns[self.box.pieces[pieces[-1] >> SHIFT].component] if pieces else ""
        note = counted(len(pieces), noun) if is_stacked else "" if pieces else "empty"
        return Area(capitalised(named.name), self._side(named), tuple(held), note)

    def _side(self, named: Named) -> str | None:
        return None if named.seat is None else self.box.sides[named.seat]

    @cached_property
    def _pile_areas(self) -> list[Area]:
        state, areas = self.state, list[Area]()
        for pile, named in piles_of(state).items():
            pieces = state.items(pile)
            is_stacked = named.seat is None and len(pieces) > (_MAX_SPREAD if state.about(pile) else 1)
            if pieces or " on " not in named.name:
                areas.append(self._area(len(areas), named, pieces, is_stacked))
        on_board = {piece for piece, (square, _) in self.positions.items() if _is_drawn(state, square)}
        if loose := [piece for piece in self.offered if piece not in self.ids and piece not in on_board]:
            areas.append(self._area(len(areas), Named("on offer"), loose, False))
        return areas

    def view(self, goal: str) -> View:
        state, notes = self.state, dict[int | None, list[str]]()
        areas, standings = list(self._pile_areas), list[Area]()
        for named, words in figures_of(
            state, self.seat, self.is_chooser or self.seat is None or not state[At.GROUPS]
        ).items():
            if named.seat is None:
                areas.append(Area(capitalised(named.name), note=words))
            else:
                notes.setdefault(named.seat, []).append(f"{named.name} {words}")
        for seat, side in enumerate(self.box.sides):
            if words_of_seat := [*notes.get(seat, ()), *["out"] * (state[At.DROPPED_OUT] >> seat & 1)]:
                standings.append(Area("Standing", side, note=capitalised(", ".join(words_of_seat))))
        undrawn = [
            f"{piece_name(state, piece, state.knows(self.seat, piece))} on {label(state, square, None)}"
            for piece, (square, _) in self.positions.items()
            if not _is_drawn(state, square)
        ]
        areas += [Area("On the board", note="; ".join(undrawn))] * bool(undrawn)
        rolls = tuple(
            roll for told, *rest in log_of(state) if told == Told.ROLL for roll in roll_of(state, *rest)
        )
        prompt = sentence(worded(state, state[At.PROMPT], self.seat)) if self.is_chooser else ""
        return View(
            scene_of(state, self.positions, self.seat), (*standings, *areas), rolls[-MAX_ROLLS:], prompt, goal
        )

    @cached_property
    def choices(self) -> list[Choice]:
        assert self._pile_areas is not None, "it gives the pieces their ids"
        state, choices, times = self.state, [], Counter[str]()
        for option in state.options:
            words, parts = label(state, option, self.seat, for_record=True), parts_of(state, option)
            times[words] += 1
            turn_deg = turn_of(state, parts) or 0
            picks = tuple(pick for part in parts if (pick := self._pick(part)) is not None)
            pieces = [part for part in parts if part & TAG == PIECE and state.knows(self.seat, part)]
            squares = [part for part in parts if part & TAG == memory.SQUARE and _is_drawn(state, part)]
            preview = (
                Scene((_laid(state, pieces[0], squares[-1], turn_deg),)) if pieces and squares else Scene()
            )
            unique = words if times[words] == 1 else f"{words} #{times[words]}"
            choices.append(
                Choice(unique, capitalised(label(state, option, self.seat)), picks, turn_deg, preview)
            )
        return choices

    def _pick(self, part: int) -> Pick | None:
        if part in self.ids:
            return self.ids[part]
        square = self.positions[part][0] if part in self.positions else part
        is_square = square & TAG == memory.SQUARE and _is_drawn(self.state, square)
        return self.box.squares[square >> SHIFT].square if is_square else None
