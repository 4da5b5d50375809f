"""Printing to a terminal: findings, tables, JSON and progress."""

import json
import sys
import time
from collections.abc import Iterable, Sequence
from typing import Any

import click

from pnp.diagnostics import Finding, Progress

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
_MOST_OF_A_CODE = 25


def print_findings(findings: Iterable[Finding], *, err: bool = True) -> None:
    """A fault shared by a whole deck would bury the others, so each code is cut short with a count."""
    seen: dict[str, int] = {}
    for finding in findings:
        seen[finding.code] = seen.get(finding.code, 0) + 1
        if seen[finding.code] <= _MOST_OF_A_CODE:
            label = f"{finding.severity}:"
            styled = click.style(label, fg=_COLOURS[finding.severity], bold=True)
            click.echo(str(finding).replace(label, styled, 1), err=err)
    for code, total in seen.items():
        if total > _MOST_OF_A_CODE:
            click.echo(f"... and {total - _MOST_OF_A_CODE:,} more of [{code}]", err=err)


def print_json(document: Any) -> None:
    click.echo(json.dumps(document, indent=2, allow_nan=False))


def print_table(rows: Sequence[Sequence[str]], *, text_columns: int = 1) -> None:
    """The first row is the header. The first `text_columns` are aligned left, and the rest right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for number, row in enumerate(rows):
        cells = (
            cell.ljust(width) if index < text_columns else cell.rjust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        click.secho("  " + "  ".join(cells).rstrip(), bold=number == 0)


class TerminalProgress(Progress):
    """A bar on standard error once a task has run for a second; in a log, a line now and then."""

    _BAR_WIDTH = 24

    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._next_update_s = time.monotonic() + (1 if self._live else 5)
        self._drawn_width = 0

    def __enter__(self) -> "TerminalProgress":
        return self

    def __exit__(self, *_: object) -> None:
        self._erase()

    def say(self, message: str) -> None:
        self._erase()
        click.echo(message, err=True)

    def advance(self, task: str, done: int, total: int) -> None:
        if done >= total:
            self._erase()
        elif time.monotonic() >= self._next_update_s:
            self._next_update_s = time.monotonic() + (0.1 if self._live else 10)
            filled = self._BAR_WIDTH * done // total
            bar = f"{task} [{'#' * filled:-<{self._BAR_WIDTH}}] {done:,} of {total:,}"
            self._erase()
            click.echo(bar, err=True, nl=not self._live)
            self._drawn_width = len(bar) if self._live else 0

    def _erase(self) -> None:
        if self._drawn_width:
            click.echo("\r" + " " * self._drawn_width + "\r", err=True, nl=False)
            self._drawn_width = 0
