"""Findings as a page shows them."""

import logging
import os
from collections.abc import Iterable
from typing import Any

from pnp.diagnostics import NOWHERE, Finding, InputError, PnpError

Json = dict[str, Any]
_MOST_SHOWN = 50


def findings_json(findings: Iterable[Finding]) -> list[Json]:
    """Errors first. A fault shared by a whole deck is cut short, with a count."""
    ordered = sorted(dict.fromkeys(findings), key=lambda finding: finding.severity != "error")
    shown = ordered[:_MOST_SHOWN]
    if more := len(ordered) - len(shown):
        shown.append(NOWHERE.finding("note", "more-findings", f"and {more:,} more", "mend these first"))
    return [{**finding.to_json(), "excerpt": finding.excerpt, "evidence": {}} for finding in shown]


def findings_of(error: Exception) -> tuple[Finding, ...]:
    """Whatever went wrong, the studio stays open and says so."""
    if isinstance(error, PnpError):
        return error.findings
    if os.environ.get("PNP_DEBUG"):
        logging.getLogger(__name__).error("pnp itself went wrong", exc_info=error)
    message = f"pnp itself went wrong: {type(error).__name__}: {error}"
    hint = "please report this with your spec; set PNP_DEBUG=1 to see where it happened"
    return (NOWHERE.error("internal-error", message, hint),)


def refusal(message: str, hint: str) -> InputError:
    return InputError(NOWHERE.error("bad-request", message, hint))
