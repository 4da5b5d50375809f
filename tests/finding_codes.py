"""Finds the finding codes that a source file can raise."""

import ast

_CODE_ARGUMENT = {"error": 0, "warning": 0, "finding": 1, "BadAsset": 0, "_Fault": 0, "refuse": 1}


def codes_in(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        name = isinstance(node, ast.Call) and getattr(node.func, "attr", getattr(node.func, "id", ""))
        if (
            name in _CODE_ARGUMENT
            and len(node.args) > 2
            and isinstance(code := node.args[_CODE_ARGUMENT[name]], ast.Constant)
        ):
            yield code.value
