"""Reads a text's markup: `**bold**`, `*italic*`, `:icon:` and `[tag]a change[/tag]`."""

import re
from collections.abc import Callable

from pnp.draw.drawing import Drawing
from pnp.draw.text.style import Span, TextStyle

IconFinder = Callable[[str, TextStyle], Drawing | None]
"""The icon of this name, to stand in text of this style; None when there is no such icon."""
Restyler = Callable[[TextStyle, str], TextStyle | None]
"""The style within a tag of this name, in text of this style; None when there is no such tag."""

_ICON_NAME = r"[^\W\d_](?:[\w -]{0,59}[\w-])?"
ICON_MENTION = re.compile(rf"(?<!\\):({_ICON_NAME}):")
_TOKEN = re.compile(rf"\\[*:\\]|\*+|:{_ICON_NAME}(?=:)")
_TOKEN_OR_TAG = re.compile(rf"{_TOKEN.pattern}|\\\[|\[/?[^\[\]\n*:]{{1,40}}\]")
_ENDS_A_TERM, _STARTS_A_TERM = re.compile("[A-Za-z0-9)]"), re.compile("[A-Za-z0-9(]")
_LONGEST_MARKER = 3


def escaped(text: str) -> str:
    """Text that `spans_of` will print as it is."""
    return re.sub(r"[*:\\]", r"\\\g<0>", text)


def spans_of(
    text: str, style: TextStyle, find_icon: IconFinder | None = None, restyle: Restyler | None = None
) -> list[Span]:
    """Parts a text by its markup. Stars and tags that pair with none print as typed, as does `2*3*4`."""
    restyle = restyle if "[/" in text else None
    has_markup = restyle or "*" in text or ":" in text or "\\" in text
    tokens = list((_TOKEN_OR_TAG if restyle else _TOKEN).finditer(text)) if has_markup else []
    emphasis = _emphasis(text, [token for token in tokens if token[0][0] == "*"])
    tags = _paired_tags(tokens, style, restyle) if restyle else {}
    spans: list[Span] = []
    current, pending, position, bold, italic = style, "", 0, 0, 0
    for token in tokens:
        if token.start() < position:  # Its colon closed an icon.
            continue
        pending, position = pending + text[position : token.start()], token.end()
        if token[0][0] == "\\":
            pending += token[0][1]
        elif token.start() in emphasis or token.start() in tags:
            spans.append(Span(pending, current))
            change, style = emphasis.get(token.start(), (0, 0)), tags.get(token.start(), style)
            pending, bold, italic = "", bold + change[0], italic + change[1]
            current = style._replace(bold=style.bold or bold > 0, italic=style.italic != (italic > 0))
        elif token[0][0] == ":" and find_icon and (icon := find_icon(token[0][1:], current)):
            spans += [Span(pending, current), Span(icon, current)]
            pending, position = "", position + 1
        else:
            pending += token[0]
    return [span for span in (*spans, Span(pending + text[position:], current)) if span.content]


def _paired_tags(tokens: list[re.Match[str]], style: TextStyle, restyle: Restyler) -> dict[int, TextStyle]:
    """By where a tag starts: the style that follows it. Closing one also closes those inside it."""
    tags = [(token.start(), token[0][1:-1].casefold()) for token in tokens if token[0][0] == "["]
    last_closing = {name[1:]: start for start, name in tags if name[0] == "/"}
    following: dict[int, TextStyle] = {}
    opened: list[tuple[str, TextStyle]] = []  # Each with the style outside it.
    for start, name in tags:
        if name[0] != "/":
            if start < last_closing.get(name, 0) and (inner := restyle(style, name)):
                opened.append((name, style))
                following[start] = style = inner
        elif any(name[1:] == each for each, _ in opened):
            closed = ""
            while closed != name[1:]:
                closed, style = opened.pop()
            following[start] = style
    return following


def _emphasis(text: str, stars: list[re.Match[str]]) -> dict[int, tuple[int, int]]:
    """By where a run of stars starts: how it changes the depth of bold and of italic.

    One star is italic, two are bold and three are both. A run counts only if all of it finds a partner
    on the same line. `*/*` is a card's figures, not emphasis.
    """
    waiting: dict[int, int] = {}  # From the width of an open marker to where it starts.
    pairs: list[tuple[int, int, int]] = []
    previous_end = 0
    for run in stars:
        if "\n" in text[previous_end : run.start()]:
            waiting.clear()
        previous_end = run.end()
        before, after = text[run.start() - 1 : run.start()] or " ", text[run.end() : run.end() + 1] or " "
        if len(run[0]) > _LONGEST_MARKER or (len(run[0]) == 1 and _is_inside_a_word(before, after)):
            continue
        for width in (1, 2) if len(run[0]) == _LONGEST_MARKER else (len(run[0]),):
            if width in waiting and not before.isspace() and not text.startswith("*/*", waiting[width]):
                pairs.append((width, waiting.pop(width), run.start()))
            elif not after.isspace() and not (width == 1 and _ENDS_A_TERM.match(before)):
                waiting[width] = run.start()
    return _changes(pairs, {run.start(): len(run[0]) for run in stars})


def _is_inside_a_word(before: str, after: str) -> bool:
    """As in a product. Scripts without spaces are exempt, since all their emphasis is within a word."""
    return bool(_ENDS_A_TERM.match(before) and _STARTS_A_TERM.match(after))


def _changes(pairs: list[tuple[int, int, int]], lengths: dict[int, int]) -> dict[int, tuple[int, int]]:
    unpaired = dict(lengths)
    for width, *ends in pairs:
        for end in ends:
            unpaired[end] -= width
    # Half of a `***` is no marker, so its partner is none either, nor that partner's other partner.
    partners: dict[int, list[int]] = {}
    for _, opening, closing in pairs:
        partners.setdefault(opening, []).append(closing)
        partners.setdefault(closing, []).append(opening)
    spoilt = [start for start, left in unpaired.items() if left]
    while spoilt:
        spoilt += partners.pop(spoilt.pop(), [])
    changes: dict[int, tuple[int, int]] = {}
    for width, opening, closing in pairs:
        for start, step in ((opening, 1), (closing, -1)) if opening in partners else ():
            bold, italic = changes.get(start, (0, 0))
            changes[start] = (bold + step * (width == 2), italic + step * (width == 1))
    return changes
