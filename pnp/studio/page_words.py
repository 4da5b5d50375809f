"""Advice that was written for a terminal, in words that can be followed in the page."""

import re

_AS_CONTROLS = {r"`pnp tune`": "“Tune the mix”", r"`--players (\d+)`": r"“Players” set to \1"}
_FOR_A_TERMINAL = re.compile(r"`pnp [a-z]|`--[a-z]|PNP_DEBUG")


def for_the_page(advice: str) -> str:
    """Names the control that does a command's work. A clause about any other command is left out."""
    for command, control in _AS_CONTROLS.items():
        advice = re.sub(command, control, advice)
    return "; ".join(clause for clause in advice.split("; ") if not _FOR_A_TERMINAL.search(clause)) or advice
