"""One thread's worlds and workspace, in which the kernels play one game's rules."""

import ctypes
import functools
import mmap
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pnp.games.own.kernels import features, games, greedy, guessing, network, search, workspace
from pnp.games.own.kernels.workspace import Has
from pnp.games.own.world import Image, Snapshot
from pnp.play.bots.names import Bot
from pnp.rules.native.linking import Linked
from pnp.rules.runtime import chance, course, heap, knowledge, memory, pieces, sequences, values
from pnp.rules.runtime.memory import At
from pnp.spec.model.fields import field_key

MODULES = tuple(
    module.__name__
    for module in (
        *(chance, course, heap, knowledge, pieces, sequences, values),
        *(features, games, greedy, guessing, network, search, workspace),
    )
)
METHODS = {
    "random": workspace.RANDOM,
    "novice": workspace.NOVICE,
    "greedy": workspace.GREEDY,
    "search": workspace.SEARCH,
}
_MAX_PRINTED_FIELDS = 6
_FIELDS = {
    Has.OWNER: ("owner", memory.PIECE),
    Has.SQUARE: ("square", memory.PIECE),
    Has.COLUMN: ("column", memory.SQUARE),
    Has.ROW: ("row", memory.SQUARE),
    Has.STEP: ("step", memory.SQUARE),
    Has.TILE: ("tile", memory.SQUARE),
}
_PATH_FIELDS = {
    Has.ACROSS: ("_across", memory.SQUARE),
    Has.TURN: ("turn", memory.PIECE),
    Has.EXITS: ("_exits", memory.PIECE),
}


@functools.lru_cache(maxsize=8)
def linked(rules_text: str) -> Linked:
    return Linked(rules_text, MODULES)


class Block:
    """Words that the system provides only once they are touched."""

    def __init__(self, count: int, first: Sequence[int] = ()) -> None:
        self._memory = mmap.mmap(-1, 8 * max(count, 1))
        self.address = ctypes.addressof(ctypes.c_char.from_buffer(self._memory))
        self.words = memoryview(self._memory).cast("q")
        self.array: NDArray[np.int64] = np.frombuffer(self._memory, np.int64)
        self.array[: len(first)] = first


class Machine:
    """`world` holds the game that is being played. Making one runs the file's top level."""

    def __init__(self, image: Image) -> None:
        self.image, self.program, self.call = image, image.program, linked(image.program.text).call
        self.world, self._template, *imagined = (self._new_world() for _ in range(5))
        self.work, self._never = Block(workspace.WORKSPACE_WORDS), Block(1)
        self._kept: dict[Has, object] = {}
        sizes = {
            Has.FEATURE_IDS: workspace.FEATURE_ROOM,
            Has.FEATURE_VALUES: workspace.FEATURE_ROOM,
            Has.REALS: workspace.REAL_COUNT,
            Has.OPEN: memory.MAX_ITEMS + 1,
            Has.CONTENDERS: memory.MAX_ITEMS + 1,
            Has.REDEAL: 3 * memory.MAX_KEPT_WORDS,
            Has.NODES: workspace.MAX_NODES * workspace.NODE_WORDS,
            Has.MODEL: workspace.MODEL_REALS,
        }
        blocks = dict(
            zip((Has.TEMPLATE, Has.TRIAL, Has.GUESS, Has.PLAYOUT), (self._template, *imagined), strict=True)
        )
        for register, block in (blocks | {has: Block(size) for has, size in sizes.items()}).items():
            self._kept[register], self.work.words[register] = block, block.address
        has_paths = all(name in image.fields for name, _ in _PATH_FIELDS.values())
        for register, (name, tag) in (_FIELDS | (_PATH_FIELDS if has_paths else {})).items():
            self.work.words[register] = image.fields[name] + memory.THINGS.index(tag)
        self.work.words[Has.PATIENCE] = memory.MAX_CHOICES
        self.use_stop(None)
        self.use_plan(list(self.program.addresses("global")))
        self.call(course.enter, self._template.address, self.program.top_site)
        self.is_sound = self._template.words[At.FAULT] == memory.Fault.NO_ENDING
        if self.is_sound:
            self._template.words[At.FAULT] = 0
            self.call(heap.collect, self._template.address)
        self.template = self.snapshot(self._template)

    def _new_world(self) -> Block:
        return Block(len(self.image.words) + memory.HEAP_WORDS + memory.SPARE_WORDS, self.image.words)

    def use_stop(self, stop: NDArray[np.bool_] | None) -> None:
        self._kept[Has.STOP] = stop
        self.work.words[Has.STOP] = self._never.address if stop is None else stop.ctypes.data

    def use_model(self, model: NDArray[np.float32]) -> None:
        self._kept[Has.MODEL], self.work.words[Has.MODEL] = model, model.ctypes.data

    def use_plan(self, changing_globals: Sequence[str]) -> None:
        """Tells the kernels where a game's features lie, apart from its paused functions."""
        program, fields, printed = self.program, self.image.fields, self.image.box.printed_fields
        plan = [
            word for name in changing_globals for word in (program.addresses("global")[name], workspace.VALUE)
        ]
        for name in program.fields_set:
            part = workspace.CHANGED_PRINT if field_key(name) in printed else workspace.PIECE_FIELD
            if name in fields:
                plan += [fields[name], workspace.PLAYER_FIELD, fields[name] + 1, part]
                plan += [fields[name] + 2, workspace.SQUARE_FIELD]
        plan += [fields["square"] + 1, workspace.CHANGED_PRINT]
        self.work.words[Has.PIECE_FIELDS] = len(plan) + 1
        read = [name for name in program.fields_read if field_key(name) in printed]
        plan += [0, *(word for name in read[:_MAX_PRINTED_FIELDS] for word in (fields[name] + 1, 0)), 0]
        self._kept[Has.PLAN] = block = Block(len(plan), plan)
        self.work.words[Has.PLAN] = block.address

    def equipped(self, bots: Sequence[Bot]) -> Block:
        """The bots as kernels take them, followed by their bars."""
        kinds, size = len(self.image.box.kinds), workspace.BOT_WORDS
        block = Block(len(bots) * (size + kinds))
        for place, bot in enumerate(bots):
            bars = len(bots) * size + place * kinds
            block.array[place * size : (place + 1) * size] = (
                METHODS[bot.kind],
                bot.iterations,
                block.address + 8 * bars if bot.barred else 0,
            )
            if bot.barred:
                block.array[bars + 1 : bars + kinds] = [bot.barred >> kind & 1 for kind in range(kinds - 1)]
        return block

    def snapshot(self, world: Block | None = None) -> Snapshot:
        words = (world or self.world).words
        parts = words[: words[At.ROOTS_END]], words[words[At.HEAP_START] : words[At.HEAP_TOP]]
        head, rest = (memoryview(part.tobytes()).cast("q") for part in parts)
        return Snapshot(self.image, head, rest)

    def restore(self, snapshot: Snapshot) -> None:
        words = self.world.words
        words[: len(snapshot.head)] = snapshot.head
        words[snapshot[At.HEAP_START] : snapshot[At.HEAP_TOP]] = snapshot.heap

    @property
    def streams(self) -> tuple[int, ...]:
        """Each seat's own random numbers."""
        return tuple(self.work.words[Has.STREAMS :])

    def start(self, seed: int, deal: int, *, is_watched: bool = False) -> int:
        """Gives the status, as `answer` does."""
        site = self.program.play_site
        return self.call(
            games.start_game, self.world.address, self.work.address, site, seed, deal, is_watched
        )

    def answer(self, place: int, *, is_watched: bool = False) -> int:
        if is_watched:
            self.world.words[At.LOG] = 0
            self.call(heap.collect, self.world.address)
            if self.world.words[At.STATUS] == memory.FAULTY:
                return memory.FAULTY
            self.call(course.start_log, self.world.address)
        return self.call(course.answer, self.world.address, place)

    def ask(self, bot: Bot, streams: tuple[int, ...]) -> int:
        self.work.array[Has.STREAMS :] = streams
        equipped = self.equipped([bot])
        return self.call(games.bot_place, self.world.address, self.work.address, equipped.address)

    def play(self, bots: Sequence[Bot], seed: int, rows: NDArray[np.int64], track_lead: bool = False) -> int:
        """Gives how many games it finished. `counters` then holds what they counted."""
        counts = self.image.words[At.COUNTS]
        self.world.array[counts : counts + memory.COUNT_WORDS * len(self.image.box.kinds)] = 0
        self.world.array[list(self.program.addresses("line").values())] = 0
        equipped, site = self.equipped(bots), self.program.play_site
        given = site, seed, equipped.address, rows.ctypes.data, len(rows), track_lead
        return self.call(games.play_games, self.world.address, self.work.address, *given)

    @property
    def counters(self) -> NDArray[np.int64]:
        """Four counts for each kind, and then a flag for each line."""
        counts, lines = self.image.words[At.COUNTS], list(self.program.addresses("line").values())
        table = self.world.array[counts : counts + memory.COUNT_WORDS * len(self.image.box.kinds)]
        reached = self.world.array[lines] | self._template.array[lines]
        return np.concatenate(
            [table.reshape(-1, memory.COUNT_WORDS)[:, : memory.LAST_OFFER].ravel(), reached]
        )
