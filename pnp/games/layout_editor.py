"""What a family supplies so that its layouts can be made by clicking on the board, or searched for."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

from pnp.spec.model.layout import Layout
from pnp.spec.model.scene import Scene, Square


class LayoutEditor(ABC):
    """Changes one game's layouts a square at a time. Judging them is for the family's Analyst."""

    @property
    @abstractmethod
    def toggle_noun(self) -> str:
        """What a click puts on the board, such as `wall`."""

    @abstractmethod
    def toggles(self) -> Sequence[Square]:
        """The squares that a user may click to make a layout."""

    @abstractmethod
    def toggled(self, layout: Layout, square: Square) -> Layout:
        """The layout after a click on one of `toggles`. It need not be playable."""

    @abstractmethod
    def sample_layout(self) -> Layout:
        """A playable layout to start clicking from."""

    @abstractmethod
    def scene(self, layout: Layout) -> Scene:
        """The layout on the board, at once and without judgement."""

    @abstractmethod
    def nudged(self, layout: Layout, luck: Random) -> Layout:
        """The layout with one small change that the box's pieces allow. It need not be playable."""

    @abstractmethod
    def marked(self, layout: Layout) -> Sequence[Square]:
        """The squares that hold a `toggle_noun`."""

    @abstractmethod
    def field(self) -> Sequence[Square]:
        """The squares on which a search may place terrain."""
