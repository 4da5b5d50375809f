"""One game, open in the studio: its files, its unsaved changes, and all that follows from them."""

import secrets
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pnp.diagnostics import Finding, InputError
from pnp.jobs.load import load
from pnp.spec.editing.changes import count_path, value_path
from pnp.spec.editing.saving import check_editable
from pnp.spec.model.layout import Layout
from pnp.spec.reading.text_files import shown
from pnp.studio.design.layout_draft import LayoutDraft, has_layouts, named_layout
from pnp.studio.design.live_verdict import LiveVerdict, can_tune
from pnp.studio.design.preview import Preview
from pnp.studio.findings_json import Json, findings_json, findings_of, refusal
from pnp.studio.pictures.game_pictures import GamePictures
from pnp.studio.pictures.store import PictureStore
from pnp.studio.project.change_feed import ChangeFeed
from pnp.studio.project.draft import Draft
from pnp.studio.project.file_watcher import FileWatcher, places_of
from pnp.studio.project.seating import for_players
from pnp.studio.project.text_files import editable_files, file_json, save_file
from pnp.studio.tasks.launcher import Launcher
from pnp.studio.tasks.long_jobs import make_pdf

if TYPE_CHECKING:
    from pnp.studio.play.play_view import PlayView


class OpenGame:
    """Follows a game's files, and holds what each view shows of it.

    `loading` holds the keywords of `load`. Its `counts` start as unsaved changes, and the rest hold:
    `players` only until another number is chosen, and while the rules take so many.
    `revision` grows whenever the preview does. `mistakes` say why it is not that of the files as they are.
    """

    def __init__(
        self,
        file: Path,
        loading: Mapping[str, Any],
        launcher: Launcher,
        store: PictureStore,
    ) -> None:
        self.file, self.store, self.feed = file.absolute(), store, ChangeFeed()
        self._loading, self._launcher = dict(loading), launcher
        self._counts = self._loading.pop("counts", {})
        self._players: int | None = None
        self.live_verdict = LiveVerdict(launcher, self.feed.post)
        self._preview: Preview | None = None
        self._mistakes: tuple[Finding, ...] = ()
        self._dropped: list[str] = []
        self._revision = self._readings = 0
        self._run_id = secrets.token_hex(8)  # Tells a page that has outlived the studio that it came from.
        self._game_pictures: GamePictures | None = None
        self._layout_draft: LayoutDraft | None = None
        self._play_view: PlayView | None = None
        # The second lock may be held while the simulator loads, so a redraw must never need it.
        self._lock, self._rules_lock = threading.RLock(), threading.RLock()
        self._watcher = FileWatcher(self.file, self.reload)
        self.reload()
        self._watcher.start()

    def close(self) -> None:
        self._watcher.stop()
        self.live_verdict.close()
        if self._layout_draft:
            self._layout_draft.close()

    @property
    def preview(self) -> Preview:
        if not self._preview:
            raise InputError(*self._mistakes)
        return self._preview

    def reload(self) -> None:
        with self._lock:
            self.live_verdict.stop_proofreading()
            try:
                saved, old = for_players(load(self.file, **self._loading), self._players), self._preview
                self._watcher.follow(places_of(saved))
                if old:
                    draft, dropped = old.draft.upon(saved)
                    self._show(draft, old.printing)
                    self._dropped += dropped
                else:
                    counts = {count_path(saved.document, name): count for name, count in self._counts.items()}
                    self._show(Draft(saved).with_values(counts), {})
                    self._players = self._loading.pop("players", None)
                self._mistakes = ()
            except Exception as error:
                self._mistakes = findings_of(error)
                self._watcher.follow({Path(fault.file).absolute() for fault in self._mistakes if fault.file})
            self._readings += 1
            self.feed.post()

    def _show(self, draft: Draft, printing: Mapping[str, str]) -> None:
        self._preview = preview = Preview(draft, printing)
        self.store.show_design(preview.drawings)
        self._revision += 1
        self.live_verdict.follow(preview)
        self.feed.post()

    def edit(self, change: Callable[[Draft], Draft]) -> None:
        """Makes an unsaved change, unless the game could not be laid out with it."""
        with self._lock:
            self._show(change(self.preview.draft), self.preview.printing)

    def try_tuned(self, number: int) -> None:
        with self._lock:
            self.edit(partial(self.live_verdict.tuned, number))

    def judge_thoroughly(self) -> None:
        with self._lock:
            self.live_verdict.judge_thoroughly(self.preview.game)

    def tune(self) -> None:
        with self._lock:
            self.live_verdict.tune(self.preview.game)

    def set_printing(self, chosen: Mapping[str, str]) -> None:
        """An empty value goes back to the spec's."""
        with self._lock:
            printing = {**self.preview.printing, **chosen}
            self._show(self.preview.draft, {name: value for name, value in printing.items() if value})

    def set_players(self, players: int) -> None:
        with self._lock:
            self.edit(lambda draft: Draft(for_players(draft.saved, players), draft.changes))
            self._players = players

    def pdf(self, *, force: bool) -> tuple[bytes, str]:
        """The file and its name. It is made in the background, so that redraws go on."""
        preview = self.preview
        work = partial(make_pdf, preview.game, preview.printing, force=force)
        return self._launcher.result_of(work), f"{preview.game.name}.pdf"

    def discard(self, number: int | None = None) -> None:
        """Takes back one unsaved change, or all."""
        with self._lock:
            self.edit(lambda draft: Draft(draft.saved) if number is None else draft.without(number))
            if self._mistakes:  # The changes may have been what was wrong.
                self.reload()

    def acknowledge_dropped(self) -> None:
        self._dropped = []
        self.feed.post()

    def save(self) -> None:
        with self._lock:
            self._refuse_while_broken()
            preview, document = self.preview, self.preview.draft.saved.document
            preview.draft.save()
            overrides = self._loading.get("values", {}).items()  # One would hide what was just saved.
            saved = preview.draft.changes
            self._loading["values"] = {
                name: value for name, value in overrides if value_path(document, name) not in saved
            }
            self._preview = preview.as_saved()
            self.reload()

    def _refuse_while_broken(self) -> None:
        if self._mistakes:
            message = "these changes cannot be saved while the game's files have a mistake"
            raise refusal(message, "mend the mistake first: the changes are kept until then")

    def _files(self) -> dict[str, Path]:
        return editable_files(self.file, self._preview.game if self._preview else None, self._mistakes)

    def _file_named(self, name: str) -> Path:
        if not (path := self._files().get(name)):
            raise refusal(f"`{name}` is not one of this game's files", "choose another")
        return path

    def read_file(self, name: str) -> Json:
        return file_json(self._file_named(name), self._loading.get("encoding"))

    def save_file(self, name: str, text: str, version: str) -> None:
        with self._lock:
            if self._preview:
                check_editable(self._preview.game)
            save_file(self._file_named(name), text, version, self._loading.get("encoding"))
            self.reload()

    def game_pictures(self) -> GamePictures:
        with self._rules_lock:
            printout = self.preview.printout
            if not self._game_pictures or self._game_pictures.printout is not printout:
                self._game_pictures = GamePictures(printout, self.store)
            return self._game_pictures

    @contextmanager
    def layout_draft(self) -> Iterator[LayoutDraft]:
        """For the version on show. The layout carries over from the one before."""
        with self._rules_lock:
            pictures, old = self.game_pictures(), self._layout_draft
            if not self._layout_draft or self._layout_draft.pictures is not pictures:
                self._layout_draft = LayoutDraft(
                    pictures, old.layout if old else None, self._launcher, self.feed.post
                )
                if old:
                    old.close()
                self.feed.post()
            yield self._layout_draft

    def save_layout(self, name: str, *, overwrite: bool) -> None:
        with self.layout_draft() as draft, self._lock:
            self._refuse_while_broken()
            draft.save(self.preview.draft.saved, name, overwrite=overwrite)
            self.reload()

    def layout_to_play(self, name: str | None, *, from_draft: bool) -> Layout | None:
        if not from_draft:
            return None if name is None else named_layout(self.preview.game, name)
        if not self._layout_draft:
            raise refusal("no layout has been made", "make one on the Layouts view")
        return self._layout_draft.to_play

    @property
    def play_view(self) -> "PlayView":
        with self._rules_lock:
            from pnp.studio.play.play_view import PlayView

            self._play_view = self._play_view or PlayView(self.store, self.feed)
            return self._play_view

    def design(self) -> Json:
        with self._lock:
            return self.preview.to_json() | {"revision": self._revision}

    def status(self, seen: int, timeout_s: float) -> Json:
        """Waits until it differs from the status whose `serial` was seen."""
        serial = self.feed.wait(seen, timeout_s)
        preview = self._preview
        game = preview.game if preview else None
        return {
            "opening": self._run_id,
            "serial": serial,
            "revision": self._revision,
            "title": game.title if game else self.file.parent.name,
            "file": shown(self.file),
            "overrides": [f"{name}={value}" for name, value in self._loading.get("values", {}).items()],
            "has_rules": bool(game and game.rules),
            "can_tune": bool(game and can_tune(game)),
            "has_layouts": bool(game and has_layouts(game)),
            "layouts": list(game.layouts) if game else [],
            "mistakes": findings_json(self._mistakes),
            "changes": preview.draft.changes_json() if preview else [],
            "dropped": self._dropped,
            "readings": self._readings,
            "files": list(self._files()),
            "notice": self.feed.notice,
            "desk": self._layout_draft.to_json() if self._layout_draft else None,
            **self.live_verdict.to_json(),
        }
