"""The words of a command line: where a shell leaves them unexpanded, or has split what was meant as one."""

import glob
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

import click

from pnp.diagnostics import NOWHERE, Finding, InputError
from pnp.reports.terminal.lines import quoted

_GAME_ARGUMENTS = ("game", "games", "other")
_MAX_WORDS_IN_A_PATH = 12


def expanded(word: str) -> list[str]:
    """`~`, `*` and `?` in a path, which the shells of Windows leave to the program.

    Click's own expansion would also turn `text=Pay $$` into `text=Pay $`, and `deck[1].csv` into `deck1.csv`.
    """
    if re.match(r"~($|[/\\])", word):
        word = os.path.expanduser(word)  # noqa: PTH111  The rest stays as it was typed.
    return sorted(glob.glob(word.replace("[", "[[]"))) or [word]  # noqa: PTH207  It may be absolute.


@dataclass
class _Run:
    """Words with no option between them. After an option that takes a value, the first is that value."""

    option: click.Option | None = None
    flag: str = ""
    words: list[str] = field(default_factory=list)

    @property
    def arguments(self) -> list[str]:
        return self.words[1:] if self.option else self.words


def refuse_stray_words(command: click.Command, words: Sequence[str]) -> None:
    """Raises InputError for words that want quotes, before the command acts on half of a value."""
    runs = _runs(command, words)
    if not any(len(run.words) > 1 for run in runs):
        return
    slots = [param for param in command.params if isinstance(param, click.Argument)]
    arguments = [word for run in runs for word in run.arguments]
    if not (fault := _first_fault(slots, arguments)):
        return
    spare = len(arguments) - sum(slot.required for slot in slots)
    if hint := next(_hints(runs, spare, is_surplus=fault.code == "bad-option"), None):
        raise InputError(replace(fault, hint="; or ".join(filter(None, (fault.hint.rstrip("?"), hint)))))


def _runs(command: click.Command, words: Sequence[str]) -> list[_Run]:
    """None at all where an option is unknown: click says so."""
    options = [param for param in command.params if isinstance(param, click.Option)]
    by_flag = {flag: option for option in options for flag in (*option.opts, *option.secondary_opts)}
    runs = [_Run()]
    for word in words:
        flag, equals, value = word.partition("=")
        if option := by_flag.get(flag):
            runs.append(_Run() if option.is_flag else _Run(option, flag, [value] if equals else []))
        elif word.startswith("-") and (runs[-1].words or not runs[-1].option):
            return []
        else:
            runs[-1].words.append(word)
    return runs


def _first_fault(slots: Sequence[click.Argument], arguments: Sequence[str]) -> Finding | None:
    if slots and slots[-1].nargs < 0:
        slots = [*slots, *[slots[-1]] * len(arguments)]
    if len(arguments) > len(slots):
        return NOWHERE.error("bad-option", "there are more words here than the command takes", "")
    games = (word for word, slot in zip(arguments, slots, strict=False) if slot.name in _GAME_ARGUMENTS)
    return next(filter(None, map(_why_no_game, games)), None)


def _why_no_game(word: str) -> Finding | None:
    from pnp.spec.reading.locate import locate

    try:
        locate(word)
    except InputError as error:
        return error.findings[0]
    except OSError:  # Joined words may be too long for a name.
        return NOWHERE.error("game-not-found", f"there is no game or file `{word}`", "")
    return None


def _hints(runs: Sequence[_Run], spare: int, *, is_surplus: bool) -> Iterator[str]:
    """The likeliest first. `spare` counts the arguments that the command could do without."""
    for run in runs:
        for end in range(min(len(run.words), _MAX_WORDS_IN_A_PATH), 1, -1):
            for start in range(end - 1):
                if not _why_no_game(path := " ".join(run.words[start:end])):
                    yield f'put a path with spaces in quotes: "{path}"'
    for run in reversed(runs):
        if run.option and (strays := list(takewhile(_why_no_game, run.arguments[: max(spare, 0)]))):
            yield _option_hint(run.option, run.flag, [run.words[0], *strays])
    for run in runs if is_surplus else ():
        if len(run.arguments) > 1 and all(map(_why_no_game, run.arguments)):
            yield f'put a name with spaces in quotes: "{" ".join(run.arguments)}"'


def _option_hint(option: click.Option, flag: str, words: Sequence[str]) -> str:
    joined = f'put a value with spaces in quotes: {flag} "{" ".join(words)}"'
    repeated = "repeat the option for each value: " + " ".join(f"{flag} {quoted(word)}" for word in words)
    if "=" in (option.metavar or "") and "=" not in "".join(words):
        return f"join the name to its value with `=`: {flag} {quoted(' '.join(words[:-1]) + '=' + words[-1])}"
    pairs = sum("=" in word for word in words)
    if not option.multiple or 0 < pairs < len(words):
        return joined
    return repeated if pairs else f"{repeated}; or {joined}"
