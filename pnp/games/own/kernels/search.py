"""The `search` bot, which has one way for games with luck or secrets and another for those with neither.

With luck, it plays its best few options ahead as `greedy` would, all on the same guesses and dice, and the
worse half drop out at each stage (Karnin, Koren and Somekh, 2013). Without, it grows a tree by random
playouts (Kocsis and Szepesvári, 2006), and proves what it can (Winands, Björnsson and Saito, 2008).
"""

from pnp.games.own.kernels.greedy import (
    contenders,
    copy_game,
    foresee,
    greedy_place,
    open_options,
    random_place,
    step,
    tidy,
)
from pnp.games.own.kernels.guessing import redeal
from pnp.games.own.kernels.network import note_rewards, reward
from pnp.games.own.kernels.workspace import CHANCES, MAX_NODES, NODE_WORDS, PRIORS, TOTALS, Has
from pnp.rules.native.primitives import (
    Reals,
    Words,
    bit_count,
    bit_length,
    inline,
    is_raised,
    reals_at,
    square_root,
    whole_part,
    words_at,
)
from pnp.rules.runtime.chance import below, mixed
from pnp.rules.runtime.heap import length_of
from pnp.rules.runtime.memory import CHOOSING, EVERYONE, OVER, At

_MAX_TRIED = 8
_TURNS_AHEAD = 1
"""For each seat."""
_MAX_CHOICES_AHEAD = 24
_TRUST = 0.7
"""What `greedy` thinks of an option counts for this much beside its playouts."""

_CHILDREN, _COUNT, _VISITS, _SCORE = range(4)
_LOST_BY_ALL = 1 << 6
"""A proved node has its children below 0, and its winners or this in place of their count. A barred one has
its visits below 0 too.
"""
_ONE = 1 << 20
_EXPLORATION = 0.65
_LONGEST_PLAYOUT = 400
_DEEPEST = 500


def _play_ahead(s: Words, w: Words, place: int, bars: int) -> float:
    seat, last_turn = s[At.SEAT], s[At.TURNS] + _TURNS_AHEAD * s[At.SEATS]
    luck, turn = s[At.CHANCE], s[At.TURNS]
    for _ in range(_MAX_CHOICES_AHEAD):
        if step(s, w, place) != CHOOSING:
            return reward(s, seat)
        if s[At.TURNS] != turn:  # Afresh each turn, so that one extra roll does not shift all the later ones.
            turn = s[At.TURNS]
            s[At.CHANCE], s[At.EVEN_ROLLS] = mixed(luck + turn), 0
        place = greedy_place(s, w, bars if s[At.SEAT] == seat else 0, w[Has.IMAGINED :])
        if turn >= last_turn:
            break
    foresee(s, w, place)
    return reals_at(w[Has.REALS])[CHANCES + seat]


def _rank(places: Words, priors: Reals, totals: Reals, count: int, tries: int) -> None:
    for end in range(1, count):
        at = end
        while at and totals[at] - totals[at - 1] > (priors[at - 1] - priors[at]) * _TRUST * tries:
            places[at], places[at - 1] = places[at - 1], places[at]
            priors[at], priors[at - 1] = priors[at - 1], priors[at]
            totals[at], totals[at - 1] = totals[at - 1], totals[at]
            at -= 1


def _halving_place(s: Words, w: Words, bars: int, iterations: int, stream: Words) -> int:
    guess, playout, places = words_at(w[Has.GUESS]), words_at(w[Has.PLAYOUT]), words_at(w[Has.CONTENDERS])
    priors, totals = reals_at(w[Has.REALS])[PRIORS:], reals_at(w[Has.REALS])[TOTALS:]
    count, tries = contenders(s, w, bars, stream), 0
    for index in range(count):
        places[index] = words_at(w[Has.OPEN])[index]
        foresee(s, w, places[index])
        priors[index], totals[index] = reals_at(w[Has.REALS])[CHANCES + s[At.SEAT]], 0.0
    _rank(places, priors, totals, count, 1)
    stratum = below(stream, 1 << 31)
    count = min(count, max(_MAX_TRIED, iterations >> 5))
    while count > 1:
        deals = max(1, iterations // (count * bit_length(count - 1)))
        for _ in range(deals):
            if is_raised(words_at(w[Has.STOP])):
                return places[0]
            copy_game(guess, s, w)
            redeal(guess, w, s[At.SEAT], stream)
            guess[At.CHANCE] = mixed(below(stream, 1 << 31))
            guess[At.STRATUM], guess[At.EVEN_ROLLS], stratum = stratum, 3, stratum + 1
            for index in range(count):
                copy_game(playout, guess, w)
                w[Has.IMAGINED] = ~guess[At.CHANCE]
                totals[index] += _play_ahead(playout, w, places[index], bars)
        tries += deals
        _rank(places, priors, totals, count, tries)
        iterations -= deals * count
        count = count + 1 >> 1
    return places[0]


def _proved_worth(node: Words, seat: int, seats: int) -> float:
    winners = node[_COUNT] & EVERYONE
    if not winners:
        return 0.0 if seats == 1 or node[_COUNT] & _LOST_BY_ALL else 1 / seats
    return 1 / bit_count(winners) if winners >> seat & 1 else 0.0


@inline
def _is_proved(node: Words) -> bool:
    return node[_CHILDREN] < 0


def _best_child(nodes: Words, node: Words, seat: int, seats: int, stream: Words) -> int:
    """Its place. If that settles the node, it is marked as proved."""
    count, children = node[_COUNT], nodes[node[_CHILDREN] :]
    reach = _EXPLORATION * square_root(float(bit_length(node[_VISITS])))
    best, best_score, proved, proved_worth, open_children = 0, -2.0, 0, -1.0, 0
    place = below(stream, count)
    for _ in range(count):
        place = place + 1 if place + 1 < count else 0
        child = children[place * NODE_WORDS :]
        if _is_proved(child):
            score = _proved_worth(child, seat, seats) if child[_VISITS] >= 0 else -1.0
            if score > proved_worth:
                proved, proved_worth = place, score
        else:
            open_children += 1
            if not child[_VISITS]:
                return place
            score = child[_SCORE] / _ONE / child[_VISITS] + reach / square_root(float(child[_VISITS]))
        if score > best_score:
            best, best_score = place, score
    if proved_worth >= 1 or not open_children:
        node[_CHILDREN], node[_COUNT] = -node[_CHILDREN], children[proved * NODE_WORDS + _COUNT]
        return proved
    return best


def _expand(s: Words, nodes: Words, node: Words, used: int) -> int:
    count = length_of(s, s[At.OPTIONS])
    if used + count * NODE_WORDS > MAX_NODES * NODE_WORDS:
        return used
    node[_CHILDREN], node[_COUNT] = used, count
    for word in range(used, used + count * NODE_WORDS):
        nodes[word] = 0
    return used + count * NODE_WORDS


def _prove_win_at_once(s: Words, w: Words, node: Words) -> None:
    """Marks the node as proved if its chooser can win alone on the spot. Playouts are slow to find that."""
    trial = words_at(w[Has.TRIAL])
    for place in range(length_of(s, s[At.OPTIONS])):
        copy_game(trial, s, w)
        is_settled = step(trial, w, place) == OVER and trial[At.LUCK] == s[At.LUCK]
        if is_settled and trial[At.WINNERS] == 1 << s[At.SEAT]:
            node[_CHILDREN], node[_COUNT] = -1, trial[At.WINNERS]
            return


def _grow(s: Words, w: Words, used: int, stream: Words) -> int:
    """One iteration. Gives how many words of nodes are now in use."""
    nodes, path, chances = words_at(w[Has.NODES]), words_at(w[Has.REDEAL]), reals_at(w[Has.REALS])[CHANCES:]
    node, depth, seats, luck = nodes, 0, s[At.SEATS], s[At.LUCK]
    nodes[_VISITS] += 1
    while not _is_proved(node) and depth < _DEEPEST and s[At.LUCK] == luck:
        if depth and not node[_CHILDREN] and node[_VISITS]:
            _prove_win_at_once(s, w, node)
            if _is_proved(node):
                break
            used = _expand(s, nodes, node, used)
        if not node[_CHILDREN]:
            break
        first = node[_CHILDREN]
        place = _best_child(nodes, node, s[At.SEAT], seats, stream)
        path[2 * depth], path[2 * depth + 1], depth = first + place * NODE_WORDS, s[At.SEAT], depth + 1
        node = nodes[first + place * NODE_WORDS :]
        w[Has.WORK] += 40
        if not _is_proved(node) and step(s, w, place) != CHOOSING:
            if s[At.LUCK] != luck:
                break
            node[_CHILDREN] = -1
            node[_COUNT] = s[At.WINNERS] | (s[At.REASON] & 1) * _LOST_BY_ALL
    if _is_proved(node):
        for seat in range(seats):
            chances[seat] = _proved_worth(node, seat, seats)
    else:
        for _ in range(_LONGEST_PLAYOUT):
            if s[At.STATUS] != CHOOSING:
                break
            step(s, w, below(stream, max(s[At.LISTED], 1)))
        note_rewards(s, chances)
    for level in range(depth):
        nodes[path[2 * level] + _VISITS] += 1
        nodes[path[2 * level] + _SCORE] += whole_part(chances[path[2 * level + 1]] * _ONE)
    return used


def _tree_place(s: Words, w: Words, bars: int, iterations: int, stream: Words) -> int:
    nodes, playout, places = words_at(w[Has.NODES]), words_at(w[Has.PLAYOUT]), words_at(w[Has.CONTENDERS])
    nodes[_VISITS], children = 0, nodes[NODE_WORDS:]
    used, count = _expand(s, nodes, nodes, NODE_WORDS), open_options(s, places, bars)
    for place in range(nodes[_COUNT]):
        children[place * NODE_WORDS + _CHILDREN], children[place * NODE_WORDS + _VISITS] = -1, -1
    for index in range(count):
        children[places[index] * NODE_WORDS + _CHILDREN], children[places[index] * NODE_WORDS + _VISITS] = (
            0,
            0,
        )
    for _ in range(iterations):
        if _is_proved(nodes) or is_raised(words_at(w[Has.STOP])):
            break
        copy_game(playout, s, w)
        playout[At.CHANCE] = mixed(stream[0])
        used = _grow(playout, w, used, stream)
    best, best_score = 0, -1.0
    for index in range(count):
        child = children[places[index] * NODE_WORDS :]
        doubt = 1 / square_root(float(child[_VISITS] + 1))
        score = max(0.001, child[_SCORE] / _ONE / max(child[_VISITS], 1) - doubt)
        if _is_proved(
            child
        ):  # Of lost causes, the one that took longest to prove is the likeliest to be missed.
            score = _proved_worth(child, s[At.SEAT], s[At.SEATS]) - doubt / 2000
        if score > best_score:
            best, best_score = places[index], score
    return best


def search_place(s: Words, w: Words, bars: int, iterations: int, stream: Words) -> int:
    if open_options(s, words_at(w[Has.OPEN]), bars) == 1 or s[At.CHOICES] > w[Has.PATIENCE]:
        return random_place(s, w, bars, stream)
    tidy(s, w)
    if w[Has.IS_LUCKY] or s[At.GROUPS]:
        return _halving_place(s, w, bars, iterations, stream)
    return _tree_place(s, w, bars, iterations, stream)
