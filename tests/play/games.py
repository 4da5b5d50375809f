"""Games for the simulator's tests. Those that depend on counts use their own, not a bundled game's."""

from functools import cache
from pathlib import Path

import pnp.games
from pnp.files import bundled
from pnp.jobs.load import load

DRAW, FIRST_WINS, SECOND_WINS = 0b00, 0b01, 0b10
"""The winners of a game for two."""

NAMES = sorted(folder.name for folder in bundled("specs").iterdir() if (folder / "game.yaml").exists())

SMALL_RACE = """\
format: 1
title: Small race
sides:
  south: {colour: navy, emblem: roundel}
  north: {colour: maroon, emblem: diamond}
components:
  board: {type: board, columns: 4, rows: 5}
  trench-tiles:
    type: tiles
    items:
      outlet: {count: 6}
      plain: {count: 2}
  tunnel-tiles:
    type: tiles
    items:                      # the mix
      straight: {count: 8, paths: [NS]}    # quick
      curve:    {count: 8, paths: [NE]}
      dead-end: {count: 8, paths: [N]}
rules: {engine: tile-race, hand: 2}
"""


@cache
def game(name):
    return load(name)


def small_race(folder, more=""):
    """A race that plays in a few microseconds."""
    path = folder / "small" / "game.yaml"
    path.parent.mkdir(exist_ok=True)
    path.write_text(SMALL_RACE + more, encoding="utf-8")
    return path


RELAY = """\
format: 1
title: Relay
components:
  cards:
    type: cards
    items:
      step: {count: 1, points: 1}
      stride: {count: 6, points: 3}
      leap: {count: 5, points: 4}
rules: {engine: relay, head_start: 0}
"""


def relay_game(folder, monkeypatch, more=""):
    """A game for three to six with no board. Its family is found only in this process."""
    monkeypatch.setattr(pnp.games, "__path__", [*pnp.games.__path__, str(Path(__file__).parent)])
    path = folder / "relay" / "game.yaml"
    path.parent.mkdir(exist_ok=True)
    path.write_text(RELAY + more, encoding="utf-8")
    return path
