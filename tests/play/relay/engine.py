"""Everybody finishes the round in which somebody reaches the goal, and the highest totals share the win."""

import random
from dataclasses import dataclass, replace
from types import MappingProxyType

import numpy as np

from pnp.play.bots.names import BotKind
from pnp.play.engine import Engine, GameState, PieceUse, Reason
from pnp.play.results import Batch, Outcome
from pnp.play.views import Area, Choice, Event, Held, View
from pnp.spec.model.scene import Scene


@dataclass(frozen=True)
class Race(GameState):
    engine: "Relay"
    luck: str
    totals: tuple
    turns: int = 0

    @property
    def seat(self):
        return self.turns % len(self.totals)

    @property
    def offer(self):
        return random.Random(f"{self.luck} {self.turns}").choices(self.engine.deck, k=2)

    @property
    def outcome(self):
        best = max(self.totals)
        if self.seat or best < self.engine.rules.goal:
            return None
        return Outcome(tuple(seat for seat, total in enumerate(self.totals) if total == best), 0, self.turns)

    def legal_actions(self):
        return [0, 1]

    def after(self, action):
        totals = list(self.totals)
        totals[self.seat] += self.engine.points[self.offer[action]]
        return replace(self, totals=tuple(totals), turns=self.turns + 1)

    def ask(self, bot):
        if bot == "random":
            return random.Random(f"bot {self.luck} {self.turns}").randrange(2), self
        left, right = (self.engine.points[card] for card in self.offer)
        return int(right > left), self

    def view(self, seat):
        offer = tuple(Held(f"card {place}", "cards", card) for place, card in enumerate(self.offer))
        totals = (
            Area("Total", side, note=str(n)) for side, n in zip(self.engine.sides, self.totals, strict=True)
        )
        return View(Scene(), (Area("On offer", pieces=offer), *totals), prompt="Take a card.")

    def describe(self, action):
        return Choice(f"take {action}", f"Take the {self.offer[action]}", (f"card {action}",))

    def narrate(self, action, after, seat):
        side = self.engine.sides[self.seat]
        return (
            Event(f"{side.title()} takes the {self.offer[action]}.", side, heading=f"Turn {after.turns}"),
        )

    def ending(self):
        return (Event(f"The best total is {max(self.totals)}."),)


class Relay(Engine):
    reasons = (Reason("goal", "the goal was reached", is_intended=True),)
    bots = MappingProxyType(
        {"random": BotKind("takes either card"), "keen": BotKind("takes the higher card")}
    )
    usual_bot, panel, draws_pieces = "keen", ("random", "keen"), True

    def __init__(self, game):
        self.sides, self.rules = game.seats, game.rules
        self.points = {key: int(item.fields["points"]) for key, item in game.items("cards").items()}
        self.deck = [copy.key for copy in game.copies("cards")]

    @property
    def fingerprint(self):
        return repr((self.sides, self.rules, self.points, self.deck))

    def start(self, match, number):
        return Race(
            self, f"{match.seed} {match.deal(number)}", (self.rules.head_start, *[0] * (self.seats - 1))
        )

    def play_batch(self, match, numbers, stop=None):
        rows, kinds = match.blank_rows(numbers), list(self.points)
        fates = np.zeros((len(kinds), 2), np.int64)
        for row, number in zip(rows, numbers, strict=True):
            state, bots = self.start(match, number), match.seated(number)
            while not state.outcome:
                action, state = state.ask(bots[state.seat])
                for place, card in enumerate(state.offer):
                    fates[kinds.index(card), int(place != action)] += 1
                state = state.after(action)
            row["winners"] = sum(1 << seat for seat in state.outcome.winners)
            row["turns"], row["pieces_drawn"], row["pieces_wasted"] = (
                state.turns,
                2 * state.turns,
                state.turns,
            )
        return Batch(rows, np.zeros((len(rows), 0), np.int16), fates.ravel())

    def piece_uses(self, counters):
        fates = zip(self.points, counters.reshape(-1, 2).tolist(), strict=True)
        return tuple(
            PieceUse("cards", card, self.deck.count(card) / len(self.deck), sum(fate), *fate)
            for card, fate in fates
        )


make_engine = Relay
