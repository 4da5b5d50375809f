"""A layout that is being clicked together, and the judgement of it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pnp.diagnostics import InputError
from pnp.jobs.matches import playing_family
from pnp.spec.editing.saving import write_values
from pnp.spec.model.game import Game
from pnp.spec.model.layout import Layout, read_layout
from pnp.studio.design.item_edits import checked_name
from pnp.studio.findings_json import Json, refusal
from pnp.studio.pictures.game_pictures import GamePictures
from pnp.studio.tasks.launcher import Launcher, Task
from pnp.studio.tasks.long_jobs import estimate


def named_layout(game: Game, name: str) -> Layout:
    """Only one of the spec's own: `read_layout` would take any other name for a file."""
    if name not in game.layouts:
        raise refusal(f"the spec has no layout called `{name}`", "choose another")
    return read_layout(game, name)


class LayoutDraft:
    """The layout on the Layouts view: `layout` if that still suits the game, else the family's sample."""

    def __init__(
        self, pictures: GamePictures, layout: Layout | None, launcher: Launcher, on_change: Callable[[], None]
    ) -> None:
        self.pictures, self._launcher, self._on_change = pictures, launcher, on_change
        if not (editor := playing_family(pictures.game).layout_editor(pictures.game)):
            raise refusal("this game has no layouts to edit", "open the Design view")
        self._editor = editor
        self._judging: Task | None = None
        try:
            self._show(self._as_now_saved(layout) if layout else self._editor.sample_layout())
        except InputError:
            self._show(self._editor.sample_layout())

    def _as_now_saved(self, layout: Layout) -> Layout:
        """A layout has a name only while it is the spec's own, which may have been edited since."""
        game = self.pictures.game
        return named_layout(game, layout.name) if layout.name in game.layouts else replace(layout, name="")

    def choose(self, name: str) -> None:
        self._show(named_layout(self.pictures.game, name))

    def toggle(self, square: str) -> None:
        clicked = next((toggle for toggle in self._editor.toggles() if str(toggle) == square), None)
        if clicked is None:
            raise refusal(f"no {self._editor.toggle_noun} can go on {square}", "choose a marked square")
        self._show(self._editor.toggled(self.layout, clicked))

    def _show(self, layout: Layout) -> None:
        self._scene = self._editor.scene(layout)
        self.layout = layout
        self.judge()

    def judge(self, *, thorough: bool = False) -> None:
        self.close()
        work = partial(estimate, self.pictures.game, self.layout, thorough=thorough)
        self._judging = self._launcher.start(work, self._on_change)
        self._on_change()

    def save(self, saved: Game, name: str, *, overwrite: bool) -> None:
        name = checked_name(name, "a layout")
        if self.layout.grid:
            raise refusal("this is a drawn position, which is saved as text", "copy it in your editor")
        if name in saved.layouts and not overwrite:
            place = saved.place("layouts", name)
            message = f"there is already a layout called `{name}`"
            raise InputError(place.error("layout-exists", message, "choose another name, or replace it"))
        entries = {
            key: words[0] if len(words) == 1 else words for key, words in self.layout.to_json().items()
        }
        write_values(saved, {("layouts", name): entries})
        self.layout = replace(self.layout, name=name)

    def close(self) -> None:
        self._launcher.cancel(self._judging)

    def to_json(self) -> Json:
        return {
            "board": self.pictures.board(),
            "pieces": self.pictures.overlay(self._scene),
            "contents": self.pictures.contents(self._scene),
            "noun": self._editor.toggle_noun,
            "toggles": [str(square) for square in self._editor.toggles()],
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
                    "picture": self.pictures.picture(figure.scene),
                }
                for figure in result["figures"]
            ]
            judgement["result"] = result | {"figures": figures}
        return judgement
