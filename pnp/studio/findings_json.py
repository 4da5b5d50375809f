"""Findings as a page shows them."""

import logging
import os
from collections.abc import Iterable
from typing import Any

from pnp.diagnostics import NOWHERE, Finding, InputError, PnpError, explained
from pnp.studio.page_words import for_the_page

Json = dict[str, Any]
_MAX_SHOWN = 50


def findings_json(findings: Iterable[Finding]) -> list[Json]:
    """Errors first. A fault shared by a whole deck is cut short, with a count."""
    ordered = sorted(dict.fromkeys(findings), key=lambda finding: finding.severity != "error")
    shown = ordered[:_MAX_SHOWN]
    if more := len(ordered) - len(shown):
        shown.append(NOWHERE.finding("note", "more-findings", f"and {more:,} more", "mend these first"))
    return [
        {
            **finding.to_json(),
            "hint": finding.page_hint or for_the_page(finding.hint),
            "excerpt": finding.excerpt,
            "evidence": {},
        }
        for finding in shown
    ]


def findings_of(error: Exception) -> tuple[Finding, ...]:
    """Whatever went wrong, the studio stays open and says so."""
    if os.environ.get("PNP_DEBUG") and not isinstance(error, PnpError):
        logging.getLogger(__name__).error("pnp itself went wrong", exc_info=error)
    return explained(error).findings


def refusal(message: str, hint: str) -> InputError:
    return InputError(NOWHERE.error("bad-request", message, hint))
