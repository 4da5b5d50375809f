"""The icons that a game can name: the pictures in its `icons` folder, and then the bundled ones."""

import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from pathlib import Path
from unicodedata import normalize

from pnp.diagnostics import TYPO_LIKENESS, Finding, Place, closest, suggest
from pnp.draw.drawing import Drawing
from pnp.draw.geometry import Box
from pnp.draw.icons.bundled_icons import ICON_NAMES, icon
from pnp.draw.pictures.library import PictureLibrary
from pnp.draw.text.markup import ICON_MENTION
from pnp.draw.text.style import TextStyle
from pnp.spec.model.document import PICTURE_SUFFIXES
from pnp.spec.reading.assets import BadAsset

_INLINE_BOX = Box(0, 0, 5, 5)  # Enough pixels for a line of large type.


class IconSet:
    """Finds and draws one game's icons by name."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._pictures = folder, PictureLibrary(folder)
        self._inline_picture = cache(self._draw_inline_picture)

    @cached_property
    def names(self) -> list[str]:
        return [*self._own, *ICON_NAMES]

    def file(self, name: str) -> str | None:
        """The picture file of an icon, or None for a bundled or an unknown one."""
        return self._own.get(_key(name)) or (name if "." in name else None)

    def require(self, name: str) -> None:
        """Raises BadAsset unless the icon exists and can be drawn."""
        if file := self.file(name):
            self._pictures.aspect(file)
        elif _key(name) not in ICON_NAMES:
            raise BadAsset("unknown-icon", f"there is no icon `{name}`", suggest(name, self.names))

    def inline(self, name: str, style: TextStyle) -> Drawing | None:
        """To stand in text of this style."""
        if file := self.file(name):
            return self._inline_picture(file)
        return icon(name.lower(), style.colour) if name.lower() in ICON_NAMES else None

    def findings(self, text: str, blame: Callable[[], tuple[Place, str]]) -> Iterator[Finding]:
        """About the `:icons:` in a text. `blame` gives its place and what to call it."""
        for mention in ICON_MENTION.finditer(text):
            if file := self.file(name := mention[1]):
                yield from self._inline_picture(file).findings
            elif name.lower() not in ICON_NAMES and (hint := self._remedy(mention)):
                place, what = blame()
                message = f"{what} has `:{name}:`, which is no icon and prints as typed"
                yield place.warning("unknown-icon", message, hint)

    def _remedy(self, mention: re.Match[str]) -> str:
        """Blank where the colons may only part words, as in `wood:ore:clay`."""
        name, start = mention[1], mention.start()
        if likely := closest(name, self.names, TYPO_LIKENESS):
            return f"did you mean `:{likely}:`?"
        if mention.string[start - 1 : start].isalpha():
            return ""
        return f"put a picture `icons/{name}.png` beside the spec, or write `\\:` for a colon"

    @cached_property
    def _own(self) -> dict[str, str]:
        try:
            folders = [
                path for path in self._folder.iterdir() if path.name.lower() == "icons" and path.is_dir()
            ]
            files = sorted(file for folder in folders for file in folder.iterdir())
        except OSError:
            return {}
        pictures = (file for file in files if file.suffix.lower() in PICTURE_SUFFIXES)
        own = {_key(file.stem): f"{file.parent.name}/{file.name}" for file in pictures}
        respelt = {re.sub("[ _-]+", sign, name): file for name, file in own.items() for sign in "-_ "}
        return {name: file for name, file in respelt.items() if name not in ICON_NAMES} | own

    def _draw_inline_picture(self, file: str) -> Drawing:
        picture = self._pictures.place(file, _INLINE_BOX)
        return Drawing(*_INLINE_BOX.size, picture.marks, picture.findings(Place(file), "an icon"))


def _key(name: str) -> str:
    return normalize("NFC", name.strip()).lower()  # macOS stores accents apart from their letters.
