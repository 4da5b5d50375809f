"""Whole games: for a run, and for learning by self-play."""

from pnp.games.own.kernels.greedy import foresee, greedy_place, has_parts, kind_of, random_place, step
from pnp.games.own.kernels.network import note_rewards, train
from pnp.games.own.kernels.search import search_place
from pnp.games.own.kernels.workspace import (
    BARS,
    BOT_WORDS,
    CHANCES,
    DEAL,
    FEATURE_ROOM,
    FORCED,
    ITERATIONS,
    LEAD_CHANGES,
    MAX_FEATURES,
    METHOD,
    NOVICE,
    PIECES_DRAWN,
    PIECES_WASTED,
    RANDOM,
    REASON,
    ROTATION,
    ROW_WORDS,
    SEARCH,
    SEAT_TARGETS,
    STUCK,
    TARGET,
    TURNS,
    WINNERS,
    Has,
)
from pnp.rules.native.primitives import Reals, Words, inline, is_raised, reals_at, words_at
from pnp.rules.runtime.chance import below, new_stream
from pnp.rules.runtime.course import enter, start_log
from pnp.rules.runtime.heap import copy_world, items_of, length_of
from pnp.rules.runtime.knowledge import piece_word
from pnp.rules.runtime.memory import (
    CHOOSING,
    CHOSEN,
    IS_OFFERED,
    IS_USED,
    LAST_OFFER,
    MAX_CHOICES,
    MAX_STEPS,
    OFFERED,
    OVER,
    PIECE,
    TAG,
    WASTED,
    At,
)
from pnp.rules.runtime.pieces import counts_of
from pnp.rules.runtime.sequences import item_at
from pnp.rules.runtime.values import is_number

_BLUNDERS_IN_100 = 30
_CLEAR_LEAD = 0.2
"""Of a fair share. A smaller lead is no one's, so that a close game's jitter is not counted as changes."""
_CHANCE_PURPOSE = 6
_FIRST_LAMBDA, _LAST_LAMBDA, _HALFWAY_GAME = 0.8, 0.2, 400
"""How far a position learns from the result, and not just from the next position (Sutton, 1988). The result
teaches sooner, and the next position more exactly.
"""
_ENDGAME_CHOICES = 50
"""Earlier choices teach less and less, or one long game would drown all that the others taught."""
_MIN_EXPLORATION = 0.04
_MAX_REMEMBERED = 2000


def start_game(s: Words, w: Words, site: int, seed: int, deal: int, is_watched: int) -> int:
    copy_world(s, words_at(w[Has.TEMPLATE]))
    s[At.CHANCE] = new_stream(seed, deal, _CHANCE_PURPOSE)
    for seat in range(s[At.SEATS]):
        w[Has.STREAMS + seat] = new_stream(seed, deal, seat)
    if is_watched:
        start_log(s)
    status = enter(s, site)
    w[Has.WORK] += 100 + 12 * (MAX_STEPS - s[At.STEPS_LEFT])
    return status


def bot_place(s: Words, w: Words, bot: Words) -> int:
    stream = w[Has.STREAMS + s[At.SEAT] :]
    if bot[METHOD] == RANDOM or (bot[METHOD] == NOVICE and below(stream, 100) < _BLUNDERS_IN_100):
        return random_place(s, w, bot[BARS], stream)
    if bot[METHOD] == SEARCH:
        return search_place(s, w, bot[BARS], bot[ITERATIONS], stream)
    return greedy_place(s, w, bot[BARS], stream)


@inline
def _count_value(s: Words, value: int, is_chosen: int) -> int:
    """Gives the change in how many pieces have been offered and not used since they were drawn."""
    counts = counts_of(s, kind_of(s, value))
    if counts[LAST_OFFER] != s[At.CHOICES] + 1 + s[At.GAME_MARK]:
        counts[LAST_OFFER] = s[At.CHOICES] + 1 + s[At.GAME_MARK]
        counts[OFFERED] += 1
    counts[CHOSEN] += is_chosen
    if value & TAG != PIECE or not kind_of(s, value):
        return 0
    word = piece_word(s, value)
    was_idle = word[0] & (IS_OFFERED | IS_USED) == IS_OFFERED
    word[0] |= IS_OFFERED | IS_USED * is_chosen
    change = (word[0] & IS_USED == 0) - was_idle
    counts[WASTED] += change
    return change


def _count_choice(s: Words, chosen: int) -> int:
    wasted, options = 0, items_of(s, s[At.OPTIONS])
    for place in range(
        length_of(s, s[At.OPTIONS]) if s[At.LISTED] else 0
    ):  # A lone `otherwise` is no choice.
        option = options[place]
        if not has_parts(option):
            wasted += _count_value(s, option, place == chosen)
            continue
        for index in range(length_of(s, option)):
            if not is_number(item_at(s, option, index)):
                wasted += _count_value(s, item_at(s, option, index), place == chosen)
    return wasted


@inline
def turns_so_far(s: Words) -> int:
    """Where the rules count no turns, each choice is one."""
    return s[At.TURNS] if s[At.TURNS] else s[At.CHOICES]


def _leader(chances: Reals, seats: int) -> int:
    """The seat that is clearly ahead of every other, or -1."""
    leader = 0
    for seat in range(seats):
        leader = seat if chances[seat] > chances[leader] else leader
    for seat in range(seats):
        if seat != leader and chances[leader] - chances[seat] < _CLEAR_LEAD / seats:
            return -1
    return leader


def play_games(
    s: Words, w: Words, site: int, seed: int, bots: Words, rows: Words, games: int, track_lead: int
) -> int:
    """Plays a game for each row. Gives how many it finished: fewer if one went wrong, or it was stopped."""
    for game in range(games):
        row = rows[game * ROW_WORDS :]
        status, leader, judged_turn = start_game(s, w, site, seed, row[DEAL], 0), -1, 0
        seats, s[At.GAME_MARK] = s[At.SEATS], game * 2 * MAX_CHOICES
        while status == CHOOSING:
            bot = s[At.SEAT] - row[ROTATION]
            place = bot_place(s, w, bots[(bot + (seats if bot < 0 else 0)) * BOT_WORDS :])
            if is_raised(words_at(w[Has.STOP])) or s[At.STATUS] != CHOOSING:
                return game
            row[PIECES_WASTED] += _count_choice(s, place)
            # Judged once all have moved, or the lead would pass to whoever moved last.
            if track_lead and abs(turns_so_far(s) - judged_turn) >= seats:
                judged_turn = turns_so_far(s)
                foresee(s, w, place)
                ahead = _leader(reals_at(w[Has.REALS])[CHANCES:], seats)
                row[LEAD_CHANGES] += ahead >= 0 and leader >= 0 and leader != ahead
                leader = ahead if ahead >= 0 else leader
            status = step(s, w, place)
        if status != OVER or is_raised(words_at(w[Has.STOP])):
            return game
        turns = turns_so_far(s)
        row[WINNERS], row[REASON], row[TURNS] = s[At.WINNERS], s[At.REASON] >> 1, turns
        row[STUCK], row[PIECES_DRAWN] = s[At.STUCK_TURNS], s[At.DRAWN]
        row[FORCED] = max(0, s[At.TURNS] - s[At.OPEN_TURNS] - s[At.STUCK_TURNS])
    return games


def _look_back(w: Words, remembered: Words, count: int, seats: int, rate: float, game: int) -> None:
    """Trains on a game's choices from the last to the first, starting from the workspace's TARGET.

    With secrets, a seat learns from its own next choice: the next player cannot know what it has hidden.
    """
    reals = reals_at(w[Has.REALS])
    reach = _LAST_LAMBDA + (_FIRST_LAMBDA - _LAST_LAMBDA) * _HALFWAY_GAME / (_HALFWAY_GAME + game)
    for place in range(seats * seats):
        reals[SEAT_TARGETS + place] = reals[TARGET + place % seats]
    for back in range(count):
        step_words = remembered[2 * (count - 1 - back) :]
        target = reals[SEAT_TARGETS + step_words[1] * seats * w[Has.HAS_SECRETS] :]
        for seat in range(seats):
            reals[TARGET + seat] = target[seat]
        weight = min(1.0, _ENDGAME_CHOICES / (back + 1))
        train(w, step_words[0], w[Has.FEATURES], step_words[1], seats, rate * weight)
        w[Has.FEATURES] = step_words[0]
        for seat in range(seats):
            target[seat] += (1 - reach) * (reals[CHANCES + seat] - target[seat])


def learn(s: Words, w: Words, site: int, seed: int, first_game: int, until_work: int, all_work: int) -> int:
    """Has `greedy` play itself, less and less at random. Gives the number of the next game."""
    remembered, reals, game = words_at(w[Has.NODES]), reals_at(w[Has.REALS]), first_game
    while w[Has.WORK] < until_work:
        status, count, stream = start_game(s, w, site, seed, game, 0), 0, w[Has.STREAMS :]
        game, left = game + 1, 1 - w[Has.WORK] / all_work
        exploration, rate = max(_MIN_EXPLORATION, left * left * left * left), min(2.0, 0.03 + 3 * left)
        while status == CHOOSING and w[Has.WORK] < all_work:
            is_open = length_of(s, s[At.OPTIONS]) > 1
            is_greedy = below(stream, 1000) > 1000 * exploration
            place = greedy_place(s, w, 0, stream) if is_greedy else below(stream, length_of(s, s[At.OPTIONS]))
            if s[At.STATUS] != CHOOSING:
                break
            features = foresee(s, w, place) if is_open else 0
            if features and (count == _MAX_REMEMBERED or w[Has.FEATURES] + 3 * MAX_FEATURES > FEATURE_ROOM):
                for seat in range(s[At.SEATS]):
                    reals[TARGET + seat] = reals[CHANCES + seat]
                _look_back(w, remembered, count, s[At.SEATS], rate, game)
                count = 0
            elif features:
                remembered[2 * count], remembered[2 * count + 1], count = (
                    w[Has.FEATURES],
                    s[At.SEAT],
                    count + 1,
                )
                w[Has.FEATURES] += features
            status = step(s, w, place)
        note_rewards(s, reals[TARGET:])
        _look_back(w, remembered, count if status == OVER else 0, s[At.SEATS], rate, game)
        w[Has.FEATURES] = 0
    return game
