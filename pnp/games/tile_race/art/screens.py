"""The screens that hide a hand: title art for the enemy to look at, and a reminder for the owner."""

from pnp.draw.art.lettering import SMALLEST_PT, inscribe, stencil
from pnp.draw.art.palette import INK, PAPER
from pnp.draw.art.sketch import fitted, pen, square_at
from pnp.draw.drawing import Drawing, Mark, Shape, Use, ornament
from pnp.draw.geometry import Box, polyline, rectangle
from pnp.draw.icons.bundled_icons import emblem
from pnp.draw.piece import SCREEN_WING_SHARE
from pnp.draw.text.game_fonts import typesetter_for
from pnp.draw.text.markup import escaped, spans_of
from pnp.draw.text.style import TextStyle
from pnp.games.tile_race.art.tiles import crossed_tools
from pnp.games.tile_race.schema import read_race
from pnp.games.trench_art import BLEED
from pnp.games.trench_art.landmarks import compass_rose
from pnp.spec.model.game import Game
from pnp.spec.model.values import Size


def _panel(size: Size) -> Box:
    wing_mm = size.width_mm * SCREEN_WING_SHARE
    return Box(wing_mm, 0, size.width_mm - 2 * wing_mm, size.height_mm)


def screen_front(game: Game, side: str | None, size: Size, banner: Drawing) -> Drawing:
    """Draws what the opponent sees: the title and the side's name, over the banner."""
    setter, panel, height_mm = typesetter_for(game), _panel(size), size.height_mm
    middle_mm, room_mm = panel.centre[0], panel.width_mm * 0.9
    marks: list[Mark] = [ornament(Use(banner))]
    marks += inscribe(
        setter,
        game.title.upper(),
        stencil(height_mm * 0.075, tracking_em=0.15),
        (middle_mm, height_mm * 0.1),
        room_mm,
    )
    if side:
        style, level_mm = stencil(height_mm * 0.24, game.sides[side].colour, 0.06), height_mm * 0.29
        title = game.side_title(side).upper()
        marks += inscribe(setter, title, style, (middle_mm, level_mm), room_mm * 0.62)
        for way in (-1, 1):
            marks.append(
                fitted(
                    emblem(game, side),
                    square_at((middle_mm + way * room_mm * 0.4, level_mm), height_mm * 0.18),
                )
            )
    return Drawing(*size, tuple(marks))


def screen_back(game: Game, side: str | None, size: Size) -> Drawing:
    """Draws what the owner sees: a reminder of the turn, in the spec's own words for things."""
    setter, panel = typesetter_for(game), _panel(size).inset(min(size) * 0.09)
    colour = game.sides[side].colour if side else INK
    heading_mm = panel.height_mm * 0.17
    rule_y_mm = panel.y_mm + heading_mm
    style = TextStyle(size_pt=11, colour=INK, line_height=1.75)
    room = Box(panel.x_mm, rule_y_mm + 2, panel.width_mm, panel.height_mm - heading_mm - 2)
    reminder = setter.fit(
        spans_of(_reminder(game), style), style, room, min_size_pt=SMALLEST_PT, valign="middle"
    )
    marks: list[Mark] = [Shape(rectangle(Box(0, 0, *size).inset(-BLEED)), PAPER)]
    if not reminder.overflows:
        heading_at = (panel.centre[0], panel.y_mm + heading_mm * 0.4)
        marks += inscribe(
            setter, "YOUR TURN", stencil(heading_mm * 0.75, colour, 0.1), heading_at, panel.width_mm
        )
        marks += [
            pen(polyline(((panel.x_mm, rule_y_mm), (panel.right_mm, rule_y_mm))), colour, 0.4),
            *reminder.marks,
        ]
    wing_mm = size.width_mm * SCREEN_WING_SHARE
    for x_mm in (wing_mm / 2, size.width_mm - wing_mm / 2):
        badge = emblem(game, side) if side else compass_rose() if game.art.is_plain else crossed_tools()
        marks.append(
            fitted(badge, square_at((x_mm, size.height_mm * 0.68), min(wing_mm, size.height_mm) * 0.45))
        )
    is_worded = bool(game.art.words.model_fields_set - {"field"})
    findings = reminder.findings(game.place("art", "words"), "the screens' reminder") if is_worded else ()
    return Drawing(*size, tuple(marks), findings)


def _reminder(game: Game) -> str:
    race = read_race(game)
    rules, words, opponent = race.rules, race.words, race.words.opponents.replace("'", "’")
    path, home, outlets, ground = map(escaped, (words.path, words.home, words.outlets, words.ground))
    lines = [
        f"**Draw** a tile. Then **place** one, or **discard** all and draw {rules.hand}.",
        f"• Your tile must join your {path} or one of your {outlets}.",
        f"• Your {path} must never join your opponent’s.",
        f"• Opening meets opening, and {ground} meets {ground}."
        if rules.edges == "match"
        else "• Edges need not match.",
        f"**You win** when your {path} opens on {opponent} {home}.",
    ]
    return "\n".join(lines)
