"""Printing to a terminal: findings, tables, JSON and progress."""

import codecs
import errno
import io
import json
import os
import re
import sys
import time
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import Any, TextIO, cast

import click

from pnp.diagnostics import Finding, InputError, Progress
from pnp.files import cannot_write
from pnp.reports.terminal.lines import Heading, Lines

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
_MAX_OF_A_CODE = 25
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_PLAINER = dict(zip("‘’“”–—−×•·\xa0", "''\"\"---x** ", strict=True)) | {"…": "...", "±": "+-"}


def suit_streams_to_any_encoding() -> None:
    """Punctuation that the terminal lacks becomes plainer, and a letter that it lacks becomes its code."""

    def substitute(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        sign = error.object[error.start]
        return _PLAINER.get(sign) or _escaped(sign), error.start + 1

    codecs.register_error("pnp", substitute)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="pnp")


def echo(text: str = "", *, err: bool = False, nl: bool = True, bold: bool = False, fg: str = "") -> None:
    """Commands print only through this. Control characters in users' text are shown, and not obeyed."""
    text = _CONTROLS.sub(lambda sign: _escaped(sign[0]), text.replace("\r\n", "\n"))
    styled = click.style(text, fg=fg or None, bold=bold or None) if (bold or fg) and _has_styles() else text
    _write(styled + "\n" * nl, err=err)


def _has_styles() -> bool:
    """From 8.5 click sends its codes to any console, and the old one of Windows 10 prints them as text."""
    return sys.platform != "win32" or any(map(os.environ.get, ("WT_SESSION", "TERM_PROGRAM", "TERM")))


def _escaped(sign: str) -> str:
    return sign.encode("unicode_escape").decode()


def _write(text: str, *, err: bool) -> None:
    """When nobody is reading, the work goes on: `pnp build | head` must still build every game."""
    try:
        click.echo(text, err=err, nl=False)
    except OSError as error:
        if not err and error.errno not in (errno.EPIPE, errno.EINVAL):  # The second is Windows' closed pipe.
            raise output_failed(error) from error
        _discard(sys.stderr if err else sys.stdout)


def output_failed(error: OSError) -> InputError:
    _discard(sys.stdout)
    return cannot_write(Path("standard output"), error)


def _discard(stream: TextIO) -> None:
    """Python flushes the stream again as it exits, which would fail too."""
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def print_findings(findings: Iterable[Finding], *, err: bool = True) -> None:
    """A fault shared by a whole deck would bury the others, so each code is cut short with a count."""
    seen: dict[str, int] = {}
    for finding in findings:
        seen[finding.code] = seen.get(finding.code, 0) + 1
        if seen[finding.code] <= _MAX_OF_A_CODE:
            label = f"{finding.severity}:"
            where, _, rest = str(finding).partition(label)
            echo(where, err=err, nl=False)
            echo(label, err=err, nl=False, bold=True, fg=_COLOURS[finding.severity])
            echo(rest, err=err)
    for code, total in seen.items():
        if total > _MAX_OF_A_CODE:
            echo(f"... and {total - _MAX_OF_A_CODE:,} more of [{code}]", err=err)


def print_json(document: Any) -> None:
    echo(json.dumps(document, indent=2, allow_nan=False))


def print_lines(lines: Lines) -> None:
    for is_finding, run in groupby(lines, key=lambda line: isinstance(line, Finding)):
        if is_finding:
            print_findings(cast(Iterable[Finding], run), err=False)
            continue
        for line in run:
            if isinstance(line, Heading):
                echo(line.text, bold=True, fg=line.colour)
            else:
                echo(str(line))


class TerminalProgress(Progress):
    """A bar on standard error once a task has run for a second; in a log, a line now and then."""

    _BAR_WIDTH = 24

    def __init__(self) -> None:
        self._live = sys.stderr is not None and sys.stderr.isatty()
        self._next_update_s = time.monotonic() + (1 if self._live else 5)
        self._drawn_width = 0

    def __enter__(self) -> "TerminalProgress":
        return self

    def __exit__(self, *_: object) -> None:
        self._erase()

    def say(self, message: str) -> None:
        self._erase()
        echo(message, err=True)

    def advance(self, task: str, done: int, total: int) -> None:
        if done >= total:
            self._erase()
        elif time.monotonic() >= self._next_update_s:
            self._next_update_s = time.monotonic() + (0.1 if self._live else 10)
            filled = self._BAR_WIDTH * done // total
            bar = f"{task} [{'#' * filled:-<{self._BAR_WIDTH}}] {done:,} of {total:,}"
            self._erase()
            echo(bar, err=True, nl=not self._live)
            self._drawn_width = len(bar) if self._live else 0

    def _erase(self) -> None:
        if self._drawn_width:
            _write("\r" + " " * self._drawn_width + "\r", err=True)
            self._drawn_width = 0
