"""A game picked up from a drawn position, with the hands that a test asks for."""

from dataclasses import replace

from pnp.games.tile_race.analysis.position import Reconstruction
from pnp.games.tile_race.kernels.placing import find_sites
from pnp.games.tile_race.position_text import read_position
from pnp.play.match import self_play
from pnp.play.session import Session
from pnp.spec.model.layout import Layout, Word
from pnp.spec.model.scene import parse_square
from tests.games.tile_race.specs import PUBLISHED, race_engine


def drawn(grid):
    return Layout({}, tuple(Word(line) for line in grid.strip().splitlines()))


class Table(Session):
    """South is to move, and has drawn."""

    def __init__(self, grid, south="", north="", mix=PUBLISHED, **options):
        layout = drawn(grid)
        engine = race_engine(mix, columns=len(layout.grid[0].text.split()), rows=len(layout.grid), **options)
        super().__init__(self_play(engine))
        built = Reconstruction(engine.race, engine.rules, read_position(engine.race, layout))
        assert not built.broken and built.winner is None
        state = built.state
        self.state = replace(self.state, record=state)
        for seat, hand in enumerate((south.split(), north.split())):
            for name in hand:
                state.hands[seat, list(mix).index(name)] += 1
                state.bag[list(mix).index(name)] -= 1
            state.hand_size[seat] = len(hand)
        state.seat, state.bag_size = 0, state.bag.sum()
        find_sites(engine.rules, state, 0)

    @property
    def record(self):
        return self.state.record

    def words(self):
        return {choice.words: action for action, choice in self.choices().items()}

    def allows(self, placement):
        return f"place {placement}" in self.words()

    def refusal(self, placement):
        assert not self.allows(placement)
        kind, square, turn_deg = placement.split()
        return self.why_not((f"south/tunnel-tiles/{kind}", parse_square(square)), int(turn_deg))

    def do(self, words):
        self.play(self.words()[words])
        return self

    @property
    def result(self):
        outcome = self.outcome
        return outcome and (next(iter(outcome.winners), None), self.engine.reasons[outcome.reason].key)

    def words_of(self, bot):
        return self.state.describe(self.hint(bot)).words
