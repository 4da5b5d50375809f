"""Finds finding codes: those that source files raise, those that the manual lists, and those in tests."""

import ast
import re

_CODE_ARGUMENT = {"error": 0, "warning": 0, "finding": 1, "BadAsset": 0, "_Fault": 0, "refuse": 1}
_SEVERITIES = ("error", "warning", "note")


def _nodes(path):
    return ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def codes_in(path):
    for node in _nodes(path):
        name = isinstance(node, ast.Call) and getattr(node.func, "attr", getattr(node.func, "id", ""))
        if name in _CODE_ARGUMENT and len(node.args) > 2:
            code = node.args[_CODE_ARGUMENT[name]]
            if isinstance(code, ast.Constant) and code.value not in _SEVERITIES:
                yield code.value


def whole_strings_in(paths):
    """A code counts only where it is a whole string, and not a part of a longer one, a name or a comment."""
    constants = (node.value for path in paths for node in _nodes(path) if isinstance(node, ast.Constant))
    return {value for value in constants if isinstance(value, str)}


def codes_listed(page):
    """Those in the first column of a table of codes."""
    tables = re.findall(r"(?m)^\| Code \|.*\n((?:\|.*\n)+)", page.read_text(encoding="utf-8"))
    cells = (cell for table in tables for cell in re.findall(r"(?m)^\| ([^|]+) \|", table))
    return {code for cell in cells for code in re.findall(r"`([a-z-]+)`", cell)}
