"""What a race calls things on the screens, in play, in a story and in findings."""

from typing import NamedTuple

from pnp.diagnostics import with_article
from pnp.spec.model.game import Game


class RaceWords(NamedTuple):
    """`items` has what the spec calls each tile, by its component and key."""

    path: str
    home: str
    outlet: str
    outlets: str
    ground: str
    opponents: str
    build: str
    built: str
    building: str
    items: dict[tuple[str, str], str]

    @property
    def homes(self) -> str:
        return self.home + ("es" if self.home.endswith(("s", "x", "ch", "sh")) else "s")

    @property
    def a_home(self) -> str:
        return with_article(self.home)

    @property
    def a_path(self) -> str:
        return with_article(self.path)

    @property
    def an_outlet(self) -> str:
        return with_article(self.outlet)


def race_words(game: Game, trench_tiles: str, tunnel_tiles: str) -> RaceWords:
    """The spec's own words, or else those that go with its style of art."""
    own, is_plain = game.art.words, game.art.is_plain
    items = {
        (component, key): item.name or key.replace("-", " ").replace("_", " ")
        for component in (trench_tiles, tunnel_tiles)
        for key, item in game.items(component).items()
    }
    outlet = items[trench_tiles, "outlet"]
    return RaceWords(
        path=own.path or ("path" if is_plain else "tunnel"),
        home=own.home or ("home row" if is_plain else "trench"),
        outlet=outlet,
        outlets=own.outlets or f"{outlet}s",
        ground=own.ground or ("blank" if is_plain else "earth"),
        opponents="your opponent's" if is_plain else "the enemy's",
        build="build" if is_plain else "dig",
        built="built" if is_plain else "dug",
        building="building" if is_plain else "digging",
        items=items,
    )
