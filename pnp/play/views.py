"""A game in words and pieces that belong to no family: what replays and the studio show."""

from dataclasses import dataclass, field

from pnp.spec.model.scene import Scene, Square

Pick = Square | str
"""Something to click: a square of the board, or the `id` of a Held piece."""

ROUTINE, ORDINARY, TURNING_POINT = range(3)
"""The weights of an Event."""


@dataclass(frozen=True)
class Held:
    """A piece off the board. `item` is None when it lies face down; `on_it` holds tokens on a card."""

    id: str
    component: str
    item: str | None
    side: str | None = None
    number: int = 1
    badge: str = ""
    on_it: tuple["Held", ...] = ()


@dataclass(frozen=True)
class Area:
    """A hand, a row of cards or a supply. `note` is a few words, such as `31 tiles`."""

    title: str
    side: str | None = None
    pieces: tuple[Held, ...] = ()
    note: str = ""


@dataclass(frozen=True)
class Roll:
    """One throw of a die, to show."""

    faces: int
    value: int
    label: str = ""


@dataclass(frozen=True)
class View:
    """What one seat sees. `prompt` says what the seat to move may do and why, and `goal` how to win."""

    scene: Scene
    areas: tuple[Area, ...] = ()
    rolls: tuple[Roll, ...] = ()
    prompt: str = ""
    goal: str = ""


@dataclass(frozen=True)
class Choice:
    """A legal action as a player would make it.

    `words` names it in saved records (`place curve c3 90`), so it is unique in its position and never
    changes. A page offers it once its `picks` have been clicked in order, with the piece turned by
    `turn_deg`; where several choices share those, or there are none, it offers buttons with their `label`s.
    `preview` is drawn over the board while the choice is pointed at. One with `shortcuts` always has a
    button, and a single click on any of them makes it too.
    """

    words: str
    label: str
    picks: tuple[Pick, ...] = ()
    turn_deg: int = 0
    preview: Scene = field(default_factory=Scene)
    shortcuts: tuple[Pick, ...] = ()


@dataclass(frozen=True)
class Event:
    """A sentence or two of the story. A storyboard gives a panel to each one that has a `scene`.

    A long game is told through its heavier events. `heading`, such as `Round 3`, is shown when it changes.
    """

    text: str
    side: str | None = None
    scene: Scene | None = None
    rolls: tuple[Roll, ...] = ()
    weight: int = ORDINARY
    heading: str = ""


@dataclass(frozen=True)
class Column:
    """One column of a Table. `key` names it in JSON. `style` is a format, such as `.2f` or `.1%`."""

    key: str
    title: str
    style: str = ".2f"


@dataclass(frozen=True)
class Table:
    """A run's counters as a designer would ask for them. Each row has a name and a value for each column."""

    key: str
    title: str
    columns: tuple[Column, ...]
    rows: dict[str, tuple[float, ...]]

    def to_json(self) -> dict[str, dict[str, float]]:
        keys = [column.key for column in self.columns]
        return {name: dict(zip(keys, map(float, row), strict=True)) for name, row in self.rows.items()}
