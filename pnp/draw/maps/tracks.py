"""Draws a numbered track: the way that it runs, and a ladder or a chute for each jump."""

import math
from itertools import pairwise

from pnp.draw.art.palette import EARTH, FLASH, INK, PAPER, SIGNAL_GREEN, SIGNAL_RED, TIMBER, tint
from pnp.draw.art.sketch import along, aside, between, inked, joined, pen, rounded_off
from pnp.draw.drawing import Mark, ornament
from pnp.draw.geometry import Point, polygon, polyline, strokes
from pnp.draw.maps.plan import STEP, Plan, curved
from pnp.spec.maps.board_map import Track
from pnp.spec.model.values import Colour

DISC_RADIUS = 5.6
_BAND_WIDTH = 15.0


def track_colour(track: Track) -> Colour:
    return track.keys.colour or FLASH


def jump_colour(start: int, end: int) -> Colour:
    return SIGNAL_GREEN if end > start else SIGNAL_RED


def band_marks(plan: Plan, track: Track) -> list[Mark]:
    """It breaks where one number does not touch the next."""
    squares = list(track.squares.values())
    runs = [[plan.centre(square)] for square in squares[:1]]
    for before, square in pairwise(squares):
        if square not in plan.grid.around(before):
            runs.append([])
        runs[-1].append(plan.centre(square))
    band, colour = rounded_off(joined(polyline(curved(run)) for run in runs)), track_colour(track)
    return [pen(band, colour.mixed(INK, 0.55), _BAND_WIDTH + 0.9), pen(band, tint(colour, 0.55), _BAND_WIDTH)]


def jump_marks(start: Point, end: Point, is_forward: bool, clear: float = DISC_RADIUS) -> list[Mark]:
    """It stops `clear` of each point."""
    length = math.dist(start, end)
    forward = ((end[0] - start[0]) / length, (end[1] - start[1]) / length)
    start, end = aside(start, forward, 0, clear), aside(end, forward, 0, -clear)
    if is_forward:
        rails = strokes((aside(start, forward, hand), aside(end, forward, hand)) for hand in (-2.2, 2.2))
        rungs = strokes((aside(*at, -2.2), aside(*at, 2.2)) for at in along([start, end], 3.6))
        ladder = joined((rungs, rails))
        return [
            pen(ladder, TIMBER.mixed(INK, 0.85), 1.5),
            ornament(pen(ladder, TIMBER.mixed(EARTH, 0.4), 0.9)),
        ]
    neck, bends = aside(end, forward, 0, -4), max(2, round(length / STEP * 1.2))
    shares = [step / (12 * bends) for step in range(12 * bends + 1)]
    swing = min(4.5, length / 12)
    course = [
        aside(
            between(start, neck, t),
            forward,
            swing * math.sin(math.pi * bends * t) * math.sin(math.pi * t) ** 0.6,
        )
        for t in shares[:-1]
    ]
    line = rounded_off(polyline([*course, neck]))
    head = polygon((end, aside(end, forward, -2.9, -5), aside(end, forward, 2.9, -5)))
    body, edge = tint(SIGNAL_RED, 0.75), SIGNAL_RED.mixed(INK, 0.5)
    return [
        pen(line, edge, 2.6),
        pen(line, body, 2),
        ornament(pen(line, PAPER, 0.5, (0.6, 1.8))),
        inked(head, body, edge, 0.3),
    ]
