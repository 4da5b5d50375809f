"""Says why a text is not YAML. The parser's own words are for programmers, so look for the usual causes."""

import re
from collections.abc import Callable, Iterator

import yaml

from pnp.diagnostics import Finding, Place
from pnp.spec.model.document import MAX_DEPTH
from pnp.spec.reading.indentation import indent_fault, misaligned

HEX_COLOUR = r"#(?:[0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})\b"
TOO_DEEP = f"this is nested over {MAX_DEPTH} deep", "check the brackets"
CURLY_QUOTES = ("“", "”", "„", "‘", "’")
STRAIGHT_QUOTES_HINT = 'curly quotes are part of the text: type straight ones ("), and turn smart quotes off'
_INVISIBLE = "this line holds an invisible control character", "type the line again"
_FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")


def hash_fault(place: Place, start: str) -> Finding:
    hint = "put the whole value in quotes; for a real comment, leave a space after the `#`"
    if re.fullmatch(HEX_COLOUR, start):
        hint = f'put it in quotes: "{start}"'
    return place.error("needs-quotes", f"`{start}` starts a comment, so the rest of the line is lost", hint)


def explain(error: yaml.YAMLError, lines: list[str], place_of: Callable[[int], Place]) -> Iterator[Finding]:
    """`place_of` takes an index into `lines`."""
    if isinstance(error, yaml.reader.ReaderError):
        index = next((index for index, line in enumerate(lines) if _FORBIDDEN.search(line)), 0)
        yield place_of(index).error("bad-yaml", *_INVISIBLE)
        return
    assert isinstance(error, yaml.MarkedYAMLError) and error.problem_mark
    problem, index = error.problem or "", min(error.problem_mark.line, len(lines) - 1)
    tabbed = [number for number, line in enumerate(lines) if re.match(r" *\t", line)]
    if index in tabbed:
        for number in tabbed:
            message = "this line is indented with a tab, and others with spaces"
            yield place_of(number).error("bad-yaml", message, "indent it with spaces")
        return
    context = error.context or ""
    is_in_brackets = "flow" in context or "quoted" in context
    block = error.context_mark.line if error.context_mark else index
    if not is_in_brackets and (slip := misaligned(lines, index, block)):
        yield indent_fault(place_of(slip[0]), lines[slip[0]], slip[1])
        return
    if error.context_mark and (is_in_brackets or "simple key" in context):
        index = min(error.context_mark.line, index)
    while index and not lines[index].strip():  # The parser ran on to the end of the file.
        index -= 1
    if colour := re.search(rf": +({HEX_COLOUR})", lines[index]):
        yield hash_fault(place_of(index), colour[1])
    else:
        yield place_of(index).error("bad-yaml", *_cause(problem, context, lines[index][:1000]))


def _cause(problem: str, context: str, line: str) -> tuple[str, str]:
    if "nesting depth" in problem:  # The parser looks ahead, and may meet its own limit before we meet ours.
        return TOO_DEEP
    if re.match(r"\s*[\u200b\ufeff]", line):
        return _INVISIBLE
    if "escape" in problem or "hexdecimal" in problem:
        return "a backslash has a special meaning in double quotes", "use / in paths, or 'single quotes'"
    if "quoted" in context:
        hint = "add the closing quote, or put text that starts with an apostrophe in double quotes"
        return "a quote is opened here and never closed", hint
    if "flow" in context and re.search(r": +#[,}]", line):
        return "`#` starts a comment, so the rest of the line is lost", 'put it in quotes: "#"'
    if "flow" in context:
        hint = "close each [ and {, separate entries with commas, and put text with {fields} in quotes"
        return "the brackets that open here do not make sense", hint
    if "simple key" in context:
        return "this line has no `key: value`", "put a colon and a space after the key"
    quote_it = "put the whole value in quotes"
    if re.search(r":\s+([{\[*&@`%|>'\"]|[-?] ).*\S", line) and "mapping values" not in problem:
        return "this value starts with a character that YAML treats specially", quote_it
    if line.count(": ") > 1:
        is_curly = line.partition(": ")[2].lstrip().startswith(CURLY_QUOTES)
        return "a colon in the value looks like a second key", STRAIGHT_QUOTES_HINT if is_curly else quote_it
    hint = "line it up with the keys beside it, and check that the line above has a colon and a space"
    return f"this line does not fit here ({problem})", hint
