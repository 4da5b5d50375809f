"""A bundled game's art, and a Drawing's pixels."""

from pnp.export.png import rasterise
from pnp.games.family import family_of
from pnp.jobs.load import load


def game_and_art(name, **values):
    game = load(name, values=values)
    return game, family_of(game).art(game)


def grey(drawing, px_per_mm):
    size = round(drawing.width_mm * px_per_mm), round(drawing.height_mm * px_per_mm)
    return rasterise(drawing, *size).convert("L")
