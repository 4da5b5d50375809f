"""What a value is called, as far as one seat may know it."""

from pnp.games.own.world import Snapshot
from pnp.rules.runtime import memory
from pnp.rules.runtime.memory import SHIFT, TAG

_MAX_LISTED = 12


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


def label(state: Snapshot, value: int, seat: int | None, depth: int = 0) -> str:
    box, tag, payload = state.image.box, value & TAG, value >> SHIFT
    if tag == memory.PIECE:
        return piece_name(state, value, state.knows(seat, value))
    if tag == memory.SECRET:
        is_known = seat is None or state.about(value) >> seat & 1
        return label(state, state.items(value)[0], seat, depth + 1) if is_known and depth < 3 else "a secret"
    if tag & memory.IN_HEAP:
        return _listed(state, value, seat, depth) if depth < 3 else "..."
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
            return box.squares[payload].name
    return "the board" if tag == memory.BOARD else "nothing"


def _listed(state: Snapshot, value: int, seat: int | None, depth: int) -> str:
    parts = state.items(value)
    names = [label(state, part, seat, depth + 1) for part in parts[:_MAX_LISTED]]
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
