"""A layout that is being clicked together, and the judgement of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from pnp.diagnostics import InputError
from pnp.draw.scenes.board_grid import MAIN_BOARD
from pnp.games.family import family_of
from pnp.games.layout_editor import LayoutEditor
from pnp.spec.editing.saving import write_values
from pnp.spec.maps.layout_terrain import PLAIN, laid_out, parted, terrain_keys, terrain_layout
from pnp.spec.maps.reading import board_map
from pnp.spec.model.game import Game, title_of
from pnp.spec.model.layout import Layout, read_layout
from pnp.spec.model.scene import Scene
from pnp.studio.design.item_edits import checked_name
from pnp.studio.findings_json import Json, refusal
from pnp.studio.pictures.game_pictures import GamePictures, shows_board
from pnp.studio.tasks.launcher import Launcher, Task
from pnp.studio.tasks.long_jobs import estimate


def named_layout(game: Game, name: str) -> Layout:
    """Only one of the spec's own: `read_layout` would take any other name for a file."""
    if name not in game.layouts:
        raise refusal(f"the spec has no layout called `{name}`", "choose another")
    return read_layout(game, name)


def has_layouts(game: Game) -> bool:
    """Whether there is anything to click or to paint. Finding out loads no rules."""
    family = family_of(game)
    return shows_board(game) and bool((family and family.has_layout_editor) or terrain_keys(game))


class LayoutDraft:
    """The layout on the Layouts view: `layout` if that still suits the game, else the family's sample.

    A layout is terrain, which is painted, and a set-up, which the family's editor changes. One will do.
    """

    def __init__(
        self, pictures: GamePictures, layout: Layout | None, launcher: Launcher, on_change: Callable[[], None]
    ) -> None:
        self.pictures, self._launcher, self._on_change = pictures, launcher, on_change
        if not has_layouts(pictures.game):
            raise refusal("this game has no layouts to edit", "open the Design view")
        self._judging: Task | None = None
        self._terrain: dict[str, str] = {}
        self._painted = pictures
        editor = _editor_of(pictures.game)
        sample = editor.sample_layout() if editor else Layout({})
        try:
            self._show(self._as_now_saved(layout) if layout else sample)
        except InputError:
            self._show(sample)

    def _as_now_saved(self, layout: Layout) -> Layout:
        """A layout has a name only while it is the spec's own, which may have been edited since."""
        game = self.pictures.game
        return named_layout(game, layout.name) if layout.name in game.layouts else replace(layout, name="")

    @property
    def to_play(self) -> Layout | None:
        """None while it leaves the board as it is."""
        return self.layout if self.layout.entries or self.layout.grid else None

    def choose(self, name: str) -> None:
        self._show(named_layout(self.pictures.game, name))

    def toggle(self, square: str) -> None:
        editor = self._editor
        clicked = (
            next((toggle for toggle in editor.toggles() if str(toggle) == square), None) if editor else None
        )
        if editor is None or clicked is None:
            raise refusal(f"nothing can go on {square}", "choose a marked square")
        self._combine(self._terrain, editor.toggled(self._set_up or editor.sample_layout(), clicked))

    def paint(self, brush: str, squares: Sequence[str]) -> None:
        kinds, board = terrain_keys(self.pictures.game), self.pictures.board()
        if brush not in kinds or not board or set(squares).difference(*board["rows"]):
            raise refusal(f"`{brush}` cannot be painted there", "the spec may just have changed")
        names = (board["names"].get(square, square) for square in squares)
        self._combine(self._terrain | dict.fromkeys(names, kinds[brush]), self._set_up)

    def _combine(self, terrain: Mapping[str, str], set_up: Layout | None) -> None:
        entries = {
            **(set_up.entries if set_up else {}),
            **terrain_layout(self.pictures.game, terrain).entries,
        }
        self._show(Layout(entries, set_up.grid if set_up else ()))

    def _show(self, layout: Layout) -> None:
        """Changes nothing if the layout cannot be shown."""
        terrain = {square: kind for square, (kind, _) in parted(self.pictures.game, layout)[0].items()}
        game, set_up = laid_out(self.pictures.game, layout if layout.entries or layout.grid else None)
        editor = _editor_of(game)
        scene = editor.scene(set_up) if editor and set_up else Scene()
        if terrain != self._terrain:
            self._painted = self.pictures.of_version(game)
        self.layout, self._terrain, self._set_up, self._editor, self._scene = (
            layout,
            terrain,
            set_up,
            editor,
            scene,
        )
        self.judge()

    def judge(self, *, thorough: bool = False) -> None:
        self.close()
        work = partial(estimate, self.pictures.game, self.to_play, thorough=thorough)
        self._judging = self._launcher.start(work, self._on_change)
        self._on_change()

    def save(self, saved: Game, name: str, *, overwrite: bool) -> None:
        name = checked_name(name, "a layout")
        if not self.to_play:
            raise refusal("this layout leaves the board as it is", "paint some squares first")
        if self.layout.grid:
            raise refusal("this is a drawn position, which is saved as text", "copy it in your editor")
        if name in saved.layouts and not overwrite:
            place = saved.place("layouts", name)
            message = f"there is already a layout called `{name}`"
            raise InputError(place.error("layout-exists", message, "choose another name, or replace it"))
        write_values(saved, {("layouts", name): self.layout.as_typed()})
        self.layout = replace(self.layout, name=name)

    def close(self) -> None:
        self._launcher.cancel(self._judging)

    def to_json(self) -> Json:
        game = self.pictures.game
        editor, brushes = self._editor, terrain_keys(game)
        contents = self._painted.contents(self._scene)
        for name, kind in self._terrain.items():
            square = str(board_map(game, game.named(MAIN_BOARD)).named(name).square)
            contents[square] = ", ".join(filter(None, (kind or PLAIN, contents.get(square))))
        return {
            "board": self._painted.board(),
            "pieces": self._painted.overlay(self._scene),
            "contents": contents,
            "noun": editor.toggle_noun if editor else None,
            "toggles": [str(square) for square in editor.toggles()] if editor else [],
            "brushes": [(brush, title_of(brush)) for brush in brushes],
            "words": str(self.layout),
            "name": self.layout.name,
            "judgement": self._judgement(),
        }

    def _judgement(self) -> Json:
        assert self._judging
        judgement = self._judging.to_json()
        if result := judgement["result"]:
            figures = [
                {
                    "title": figure.title,
                    "caption": figure.caption,
                    "picture": self._painted.picture(figure.scene),
                }
                for figure in result.get("figures", ())
            ]
            judgement["result"] = result | {"figures": figures}
        return judgement


def _editor_of(game: Game) -> LayoutEditor | None:
    return family.layout_editor(game) if (family := family_of(game)) else None
