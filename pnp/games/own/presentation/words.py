"""What a value is called, as far as one seat may know it."""

from pnp.diagnostics import is_plural, possessive
from pnp.games.own.world import Snapshot
from pnp.rules.runtime import memory
from pnp.rules.runtime.memory import SHIFT, TAG

_MAX_LISTED = 12


def plain_name(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").strip().lower()


def singular(name: str) -> str:
    if not (name.endswith("s") and is_plural(name)):
        return name
    for ending, instead in (("ies", "y"), ("ives", "ife"), ("lves", "lf"), ("xes", "x"), ("sses", "ss")):
        if name.endswith(ending):
            return name.removesuffix(ending) + instead
    return name[: -2 if name.endswith(("ches", "shes")) else -1]


def parts_of(state: Snapshot, option: int) -> list[int]:
    return state.items(option) if option & TAG in (memory.TUPLE, memory.LIST) else [option]


def turn_of(state: Snapshot, parts: list[int]) -> int | None:
    """An option that holds a tile and ends in a number is that tile, so turned. Gives degrees."""
    pieces = [state.image.box.pieces[part >> SHIFT] for part in parts if part & TAG == memory.PIECE]
    if not (pieces and pieces[0].is_tile and parts[-1] & TAG == memory.NUMBER):
        return None
    return (parts[-1] >> SHIFT) % pieces[0].edges * 360 // pieces[0].edges


def piece_name(state: Snapshot, piece: int, is_seen: bool) -> str:
    box = state.image.box
    printed = box.pieces[piece >> SHIFT]
    if not is_seen:
        return f"a face-down {box.nouns[printed.component]}"
    is_numbered = printed.side and sum(other[:3] == printed[:3] for other in box.pieces) > 1
    is_told_apart = is_numbered and box.nouns[printed.component] == "piece"
    return f"{printed.title} {printed.number}" if is_told_apart else printed.title


def _is_bare(name: str) -> bool:
    return len(name) < 2 or name.isdecimal()


def full_names(state: Snapshot, pieces: list[int], speaker: int | None) -> list[str]:
    """As `full_name`, but `turn markers 3 and 1` says only once what they are."""
    names = [piece_name(state, piece, True) for piece in pieces]
    components = {state.image.box.pieces[piece >> SHIFT].component for piece in pieces}
    if names[1:] and len(components) == 1 and all(map(_is_bare, names)):
        return [f"{plain_name(components.pop())} {names[0]}", *names[1:]]
    return [full_name(state, piece, True, speaker) for piece in pieces]


def full_name(state: Snapshot, piece: int, is_seen: bool, speaker: int | None = None) -> str:
    """As a story needs it: `turn marker 3` for `3`, and with its side unless that is the `speaker`'s."""
    box, name = state.image.box, piece_name(state, piece, is_seen)
    printed = box.pieces[piece >> SHIFT]
    if _is_bare(name):
        name = f"{singular(plain_name(printed.component))} {name}"
    if not (is_seen and printed.side) or (seat := box.sides.index(printed.side)) == speaker:
        return name
    return f"{possessive(box.titles[seat])} {name}"


def label(state: Snapshot, value: int, seat: int | None, depth: int = 0, *, for_record: bool = False) -> str:
    """Saved records name a square by its column and row, even where a track gives it a number."""
    box, tag, payload = state.image.box, value & TAG, value >> SHIFT
    if tag == memory.PIECE:
        return piece_name(state, value, state.knows(seat, value))
    if tag == memory.SECRET:
        is_known = seat is None or state.about(value) >> seat & 1
        if not is_known or depth >= 3:
            return "a secret"
        return label(state, state.items(value)[0], seat, depth + 1, for_record=for_record)
    if tag & memory.IN_HEAP:
        return _listed(state, value, seat, depth, for_record) if depth < 3 else "..."
    match tag:
        case memory.NUMBER:
            return str(payload)
        case memory.BOOLEAN:
            return "yes" if payload else "no"
        case memory.TEXT:
            return state.text(value)
        case memory.PLAYER:
            return box.titles[payload]
        case memory.SQUARE:
            spot = box.squares[payload]
            return spot.name if for_record or spot.number is None else f"square {spot.number}"
    return "the board" if tag == memory.BOARD else "nothing"


def _listed(state: Snapshot, value: int, seat: int | None, depth: int, for_record: bool) -> str:
    parts = state.items(value)
    names = [label(state, part, seat, depth + 1, for_record=for_record) for part in parts[:_MAX_LISTED]]
    if value & TAG == memory.TUPLE and (turn_deg := turn_of(state, parts)) is not None:
        names[-1:] = [f"turned {turn_deg}°"] * bool(turn_deg)
    text = ", ".join([*names, *["..."] * (len(parts) > _MAX_LISTED)]) or "none"
    return f"({text})" if depth and len(names) > 1 else text


def worded(state: Snapshot, words: int, seat: int | None) -> str:
    """A prompt or an announcement. The compiler keeps an f-string as a tuple that starts with None."""
    parts = state.items(words) if words & TAG == memory.TUPLE else []
    if parts[:1] != [memory.NONE]:
        return label(state, words, seat)
    return "".join(label(state, part, seat) for part in parts[1:])


def sentence(text: str) -> str:
    text = text.strip()
    return text[:1].upper() + text[1:] + ("." if text and text[-1] not in ".?!:" else "")
