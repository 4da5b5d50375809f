"""A game told as a war story, from the spec's opening to the ending that the game earned."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pnp.diagnostics import capitalised, counted, does, listed, possessive
from pnp.games.skirmish.armies import CANNON, SIDES, Unit
from pnp.games.skirmish.kernels import encoding
from pnp.games.skirmish.kernels.encoding import OBJECT, SQUARES, VERB, square_of
from pnp.games.skirmish.kernels.ground import ALLOWED
from pnp.games.skirmish.kernels.legality import shot_fault
from pnp.games.skirmish.kernels.translation import counters_at
from pnp.games.skirmish.presentation import phrases
from pnp.games.skirmish.presentation.cues import fire_cues, impact, move_cue, on_board
from pnp.games.skirmish.presentation.log import happenings, rolls
from pnp.games.skirmish.presentation.roster import Roster, bomb_square
from pnp.play.compiled.kernel_interface import Rules, State
from pnp.play.results import seats_in
from pnp.play.views import ORDINARY, ROUTINE, TURNING_POINT, Event, Roll
from pnp.spec.model.game import title_of
from pnp.spec.model.scene import Cue, Square, column_name


def _one_of(wordings: Sequence[str], state: State, **words: object) -> str:
    """Varies from turn to turn, and is the same each time a game is told."""
    return wordings[int(state.turns + state.rounds) % len(wordings)].format(**words)


class Storyteller:
    """Turns what each action brought about into sentences."""

    def __init__(self, roster: Roster, rules: Rules) -> None:
        self.roster, self.rules = roster, rules
        self.skirmish, self.story = roster.skirmish, roster.skirmish.rules.story
        self._who = roster.full_name

    def opening(self, state: State) -> tuple[Event, ...]:
        south, walls = self.roster.titles[encoding.SOUTH], self.roster.walls(state)
        before = self.story.before.strip() or f"Two armies had dug in on either side of {self.story.field}."
        has_more = any(ground.cover or ground.blocks for ground in self.skirmish.terrain.values())
        cover = "No wall was left standing." if has_more else "There was no cover anywhere."
        if walls:
            cover = "A few walls still stood" if has_more else "The only cover was what remained of the walls"
            cover += f", at {listed(sorted(walls, key=lambda wall: (wall.row, wall.column)))}."
        first = f"{south} set out alone." if state.solo else f"It fell to {south} to move first."
        if self.rules.lead_die and not state.solo:
            first = "Neither side knew who would move first."
        die = int(self.skirmish.rules.wall_die)
        wall_rolls = tuple(Roll(die, wall.column + 1, f"Wall in row {wall.row}") for wall in walls)
        return (
            Event(before, weight=TURNING_POINT),
            Event(
                f"All was still in {self.story.field}. {cover} {first}",
                scene=self.roster.scene(state),
                rolls=() if state.layout_fixed else wall_rolls,
                weight=TURNING_POINT,
            ),
        )

    def narrate(self, before: State, action: int, after: State) -> tuple[Event, ...]:
        """Markers are told only as they are revealed, so the story holds no secret."""
        if before.phase == encoding.PLACING:
            return () if after.phase == encoding.PLACING else (self._guns_dug_in(after),)
        heading, side = f"Round {before.rounds + 1}", SIDES[before.seat]
        return tuple(
            replace(event, text=capitalised(event.text), side=event.side or side, heading=heading)
            for event in (
                *self._deed(before, action, after),
                *self._lead(before, after),
                *self._aftermath(after),
            )
        )

    def _deed(self, before: State, action: int, after: State) -> Iterator[Event]:
        verb, target = action & VERB, action & OBJECT
        if verb == encoding.MARK:
            return
        unit = self.roster[before.unit]
        if verb == encoding.SHIFT:
            text = f"{self._who(unit)} was hauled round to lane {column_name(target)}."
            focus = Cue("focus", (square_of(after.square[unit.index]),), side=unit.side)
            yield Event(text, scene=self.roster.scene(after, focus), weight=ROUTINE)
        elif verb == encoding.HAND:
            giver, taker = self.roster[before.carrier[unit.seat]], self.roster[target]
            text = f"“Take it!” {self._who(giver)} pressed the bomb into the hands of {taker.name}."
            yield Event(text, scene=self.roster.scene(after))
        elif verb == encoding.STEP:
            yield self._move(before, unit, target, after)
        elif verb in (encoding.SHOOT, encoding.FIRE):
            yield self._attack(before, unit, target, after)
        elif happenings(after, encoding.STAYED):
            dice = rolls(self.roster, after, encoding.MOVE_ROLL)
            yield Event(f"{self._who(unit)} found no way on, and lay still.", rolls=dice, weight=ROUTINE)

    def _lead(self, before: State, after: State) -> Iterator[Event]:
        """Who goes first, where that changes from round to round."""
        has_begun = before.phase == encoding.MARKING and after.phase != encoding.MARKING
        if has_begun and self.skirmish.rules.initiative != "fixed" and not after.solo:
            title, dice = self.roster.titles[after.leader], rolls(self.roster, after, encoding.LEAD_ROLL)
            text = f"{title} proved the quicker, and moved first." if dice else f"It fell to {title} to lead."
            yield Event(text, SIDES[after.leader], rolls=dice, weight=ROUTINE)

    def _guns_dug_in(self, state: State) -> Event:
        clauses = [
            f"{self._who(unit)} on lane {column_name(square_of(state.square[unit.index]).column)}"
            for unit in self.roster.units
            if not unit.is_runner and state.health[unit.index]
        ]
        return Event(
            f"The guns were dug in: {listed(clauses)}.", scene=self.roster.scene(state), heading="Set-up"
        )

    def _move(self, before: State, runner: Unit, end: int, after: State) -> Event:
        start, quarry = int(before.square[runner.index]), int(before.carrier[1 - runner.seat])
        ground = self.skirmish.ground(square_of(end))
        if runner.index == before.carrier[runner.seat]:
            wordings, weight = self._carrying(before, runner.seat, start, end, after.over)
        elif end in before.dropped and end != self.rules.start[1 - runner.seat]:
            wordings, weight = ("{who} reached the fallen bomb at {end}.",), ORDINARY
        elif ground.terrain and (ground.cover or ground.cost > 1):
            wordings, weight = phrases.SHELTERINGS if ground.cover else phrases.STRUGGLES, ROUTINE
        elif ground.terrain:
            wordings, weight = ("{who} reached the {terrain} at {end}.",), ROUTINE
        elif square_of(end).row in self.skirmish.river_rows:
            wordings, weight = ("{who} splashed into {river} at {end}.",), ROUTINE
        elif quarry != encoding.NOBODY and shot_fault(self.rules, after, runner.index, quarry) == ALLOWED:
            wordings, weight = phrases.PURSUITS, ROUTINE
        else:
            wordings, weight = phrases.DASHES if before.roll > 2 else phrases.CRAWLS, ROUTINE
        enemy = possessive(self.roster.titles[1 - runner.seat])
        places = {"start": square_of(start), "end": square_of(end), "river": self.story.river}
        return Event(
            _one_of(
                wordings,
                before,
                who=self._who(runner),
                enemy=enemy,
                terrain=title_of(ground.terrain).lower(),
                **places,
            ),
            scene=self.roster.scene(after, move_cue(self.rules, before, runner, end)),
            rolls=rolls(self.roster, before, encoding.MOVE_ROLL),
            weight=weight,
        )

    def _carrying(
        self, state: State, seat: int, start: int, end: int, won: bool
    ) -> tuple[Sequence[str], int]:
        was, left = (int(state.to_go[seat * SQUARES + square]) for square in (start, end))
        forward, river = int(self.rules.forward[seat]), self.skirmish.river_rows
        from_row, to_row = square_of(start).row, square_of(end).row
        far_bank = max((row * forward for row in river), default=None)
        if won:
            return ("{who} ran the last yards and dropped into {enemy} trench at {end}.",), TURNING_POINT
        if to_row == self.rules.trench_row[seat]:
            return ("{who} worked along the trench with the bomb, to {end}.",), ROUTINE
        if left >= was:
            return ("With no good way forward, {who} took the bomb round by {end}.",), ROUTINE
        if self.skirmish.ground(square_of(end)).terrain:
            return ("{who} got the bomb as far as the {terrain} at {end}.",), ORDINARY
        if far_bank is not None and from_row * forward <= far_bank < to_row * forward:
            has_waded = from_row in river and not self.skirmish.ground(square_of(start)).terrain
            return phrases.LANDINGS if has_waded else phrases.CROSSINGS, TURNING_POINT
        if to_row in river:
            return phrases.WADINGS, ORDINARY
        if from_row == self.rules.trench_row[seat]:
            return phrases.SETTINGS_OUT, ORDINARY
        if left == 1:
            return (
                "{who} brought the bomb to {end}, close enough to hear voices in {enemy} trench.",
            ), ORDINARY
        return phrases.ADVANCES, ORDINARY

    def _attack(self, before: State, unit: Unit, target: int, after: State) -> Event:
        roll, who = int(after.roll), self._who(unit)
        hits = happenings(after, encoding.WOUNDED, encoding.KILLED)
        spared = happenings(after, encoding.SHELTERED, encoding.UNHURT)
        cues: tuple[Cue, ...] = ()
        if unit.is_runner:
            line = (square_of(before.square[unit.index]), square_of(before.square[target]))
            cues = (Cue("shot", line, side=unit.side),)
            shots = phrases.PISTOL_HITS if unit.weapon == "pistol" else phrases.SHOTS
            wordings = shots if hits or spared else phrases.MISSES
            text = _one_of(wordings, before, who=who, start=line[0], target=self._who(self.roster[target]))
        elif not roll:
            text = f"{who} fired, and the shot went wide."
        else:
            cues = fire_cues(self.rules, before, unit, roll)
            text = self._gunfire(before, unit, impact(self.rules, before, unit, roll), bool(hits or spared))
        fallen = [self.roster[victim] for what, victim, _ in hits if what == encoding.KILLED]
        grave = any(not victim.is_runner or victim.index in before.carrier for victim in fallen)
        return Event(
            " ".join([text, *map(capitalised, self._casualties(unit, after)), *self._relief(fallen)]),
            scene=self.roster.scene(before, *cues),
            rolls=rolls(self.roster, after, encoding.HIT_ROLL, encoding.WEAPON_ROLL, encoding.COVER_ROLL),
            weight=TURNING_POINT if grave else ORDINARY if hits else ROUTINE,
        )

    def _gunfire(self, before: State, gun: Unit, end: Square, hit: bool) -> str:
        who, lane = self._who(gun), column_name(end.column)
        if gun.kind != CANNON:
            if end in self.roster.walls(before):
                return f"{who} chipped the wall at {end}."
            if self.skirmish.ground(end).blocks:
                return f"The burst from {who} stopped at {end}."
            return f"{who} raked lane {lane}." if hit else f"{who} swept lane {lane}, and hit nothing."
        if not on_board(self.rules, end):
            return f"{who} sent a shell clean over the far trench."
        if abs(end.row - self.rules.trench_row[gun.seat]) == 1:
            return f"A shell from {who} fell short, at {end}."
        if hit:
            return f"{who} roared, and the shell came down on {end}."
        return _one_of(phrases.EMPTY_SHELLS, before, who=who, end=end)

    def _casualties(self, attacker: Unit, after: State) -> Iterator[str]:
        drops = {unit: square for _, unit, square in happenings(after, encoding.DROPPED)}
        for what, index, square in happenings(after, encoding.SHELTERED, encoding.UNHURT):
            terrain = title_of(self.skirmish.ground(square).terrain).lower()
            saviour = f"the {terrain}" if what == encoding.SHELTERED else "its armour"
            yield f"{self._who(self.roster[index])} was saved by {saviour}."
        wounded, fell, wrecked = list[str](), list[str](), list[str]()
        for what, index, _ in happenings(after, encoding.WOUNDED, encoding.KILLED):
            victim, friendly = self.roster[index], self.roster[index].seat == attacker.seat
            name = "the gun itself" if victim is attacker else self._who(victim)
            name = name.replace(victim.name, f"own {victim.name}") if friendly else name
            if what == encoding.WOUNDED:
                wounded.append(name)
            elif index not in drops:
                (fell if victim.is_runner else wrecked).append(name)
        for names, fate in ((wounded, "hit"), (wrecked, "blown out of the fight")):
            if names:
                yield f"{listed(names)} {'were' if names[1:] else 'was'} {fate}."
        if fell:
            yield f"{listed(fell)} fell."
        for index, square in drops.items():
            carrier = self.roster[index]
            blame = " to a friendly gun" if carrier.seat == attacker.seat else ""
            yield f"{self._who(carrier)} fell{blame}, and the bomb {self._resting(square)} at {square}."

    def _resting(self, square: Square) -> str:
        """Mud is only a figure of speech on a board that has no terrain."""
        if terrain := self.skirmish.ground(square).terrain:
            return f"lay by the {title_of(terrain).lower()}"
        if square.row in self.skirmish.river_rows:
            return f"sank in {self.story.river}"
        return "lay in the open" if self.skirmish.terrain else "lay in the mud"

    def _relief(self, fallen: Sequence[Unit]) -> Iterator[str]:
        """A fallen runner's number comes back into the story, so the reader must hear how."""
        seats = [victim.seat for victim in fallen if victim.is_runner]
        starts = listed(self.skirmish.starts[seat] for seat in sorted(set(seats)))
        if starts:
            yield f"{'Fresh runners' if seats[1:] else 'A fresh runner'} stood ready at {starts}."

    def _aftermath(self, after: State) -> Iterator[Event]:
        """What happens by itself as the next markers are revealed."""
        for what, index, square in happenings(
            after, encoding.RECOVERED, encoding.RETURNED, encoding.TURN_LOST
        ):
            unit = self.roster[index]
            if what == encoding.TURN_LOST:
                yield Event(f"The order for {self._who(unit)} went unanswered.", unit.side, weight=ROUTINE)
                continue
            text = f"{self._who(unit)} took up the bomb at {square}."
            if what == encoding.RETURNED:
                enemy, start = self.roster.titles[1 - unit.seat], self.skirmish.starts[1 - unit.seat]
                text = (
                    f"{self._who(unit)} pulled the fuse from {possessive(enemy)} bomb at {square}. "
                    f"{enemy} would have to begin again, from {start}."
                )
            at_home = what == encoding.RECOVERED and square == self.skirmish.starts[unit.seat]
            scene = self.roster.scene(after, Cue("focus", (square,), side=unit.side))
            yield Event(text, unit.side, scene, weight=ORDINARY if at_home else TURNING_POINT)

    def _total(self, state: State, tally: int, runners_only: bool = False) -> int:
        firsts, items = counters_at(self.skirmish), self.skirmish.items
        keys = (key for key, unit in items.items() if unit.is_runner or not runners_only)
        return sum(int(state.counters[firsts[key] + tally]) for key in keys)

    def ending(self, state: State) -> tuple[Event, ...]:
        fallen = self._total(state, encoding.DEATHS, runners_only=True)
        toll = ("not one runner", "one runner", f"{fallen:,} runners")[min(fallen, 2)] + " had fallen"
        if not state.winners:
            text = (
                f"After {counted(int(state.rounds), 'round')} the guns fell silent. {capitalised(toll)}, no "
                f"bomb had reached a trench, and the armies still faced each other across {self.story.field}."
            )
            return (Event(text, None, self.roster.scene(state), weight=TURNING_POINT, heading="Stalemate"),)
        winner = seats_in(state.winners)[0]
        title, side, square = self.roster.titles[winner], SIDES[winner], bomb_square(state, winner)
        text = (
            f"The bomb went off in round {state.rounds + 1}, and the day belonged to {title}. "
            f"{self._how_it_was_won(state, winner, toll, fallen)}"
        )
        scene, heading = (
            self.roster.scene(state, Cue("blast", (square_of(square),))),
            does(title, "break through"),
        )
        after = self.story.after.strip() or f"By nightfall the army was across {self.story.field}."
        return (
            Event(text, side, scene, weight=TURNING_POINT, heading=heading),
            Event(after, side, weight=TURNING_POINT),
        )

    def _how_it_was_won(self, state: State, winner: int, toll: str, fallen: int) -> str:
        if state.solo:
            return "Nobody had been there to stop it."
        loser, drops = 1 - winner, int(state.counters[encoding.DROPS])
        theirs, bomb = possessive(self.roster.titles[loser]), bomb_square(state, loser)
        if state.dropped[loser]:
            rival = f"{theirs} bomb still lay at {square_of(bomb)}, with nobody to carry it."
        elif state.to_go[loser * SQUARES + bomb] <= self.roster[state.carrier[loser]].move_die.highest:
            rival = f"It was a near thing: {theirs} carrier, at {square_of(bomb)}, needed one good run."
        else:
            rival = f"{theirs} carrier was still at {square_of(bomb)}."
        if drops > 1:
            carriers = "each" if drops == fallen else f"{drops} of them"
            price = f"It was dearly bought: {toll}, {carriers} carrying a bomb."
        elif fallen:
            price = f"In all, {toll}."
        else:
            fired = self._total(state, encoding.ATTACKS)
            price = f"For all the shooting, {toll}." if fired else "Not a shot had been fired."
        return f"{capitalised(rival)} {price}"
