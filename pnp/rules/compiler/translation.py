"""From the text of a rules file to its Program."""

import ast
import functools
import re

from pnp.rules.compiler.names import Function, Names
from pnp.rules.compiler.program import Program
from pnp.rules.compiler.statements import TOP_LEVEL, FunctionCompiler
from pnp.rules.compiler.subset import Mistake, outside, parse, refusals
from pnp.rules.native.kernels import PREFIX

_DURING_PLAY = ("roll", "shuffle", "roll_secretly", "win", "tie", "lose", "start_turn", "announce")
_FIELDS_OF_BOTS = ("owner", "square", "turn", "column", "row", "step", "tile")


class Mistakes(Exception):
    """All that is wrong with a rules file, in the order of its lines."""

    def __init__(self, *mistakes: Mistake) -> None:
        super().__init__(*mistakes)
        self.mistakes = sorted({m.args: m for m in mistakes}.values(), key=lambda mistake: mistake.line)


@functools.lru_cache(maxsize=16)
def translate(source: str) -> Program:
    """It reads nothing of the spec, so a changed value or count never changes the code."""
    try:
        tree = parse(source)
    except Mistake as mistake:
        raise Mistakes(mistake) from None
    if refused := list(refusals(tree)):
        raise Mistakes(*refused)
    program = Program(source)
    names = Names(tree, program)
    play = names.functions.get("play")
    if not play or play.parameters:
        message = "`play()` takes no values" if play else "these rules have no `play()`"
        hint = "write the whole game under `def play():`"
        raise Mistakes(*names.mistakes, Mistake(play.node.lineno if play else 1, message, hint))
    for name in _FIELDS_OF_BOTS:
        names.field_address(name)
    top = _top_level(tree, names)
    for function in (top, *names.functions.values()):
        names.symbol(function)
    texts: list[str] = []
    sites: dict[int, str] = {}
    while len(texts) < len(names.symbols):
        function = list(names.symbols)[len(texts)]
        compiler = FunctionCompiler(names, function)
        texts.append(compiler.text())
        if compiler.can_pause:
            sites |= dict.fromkeys([names.entries[function], *compiler.code.sites], names.symbol(function))
    if not program.endings and not names.mistakes:
        hint = "call `win(player)` or `tie()` when the game is over"
        names.mistakes.append(Mistake(play.node.lineno, "this game can never end", hint, "endless-game"))
    if names.mistakes:
        raise Mistakes(*names.mistakes)
    program.top_site, program.play_site = names.entries[top], names.entries[play]
    text = "\n".join([*texts, _resuming(sites)])
    program.text = re.sub(r"FIXED\+(\d+)", lambda found: str(program.roots_end + int(found[1])), text)
    return program


def _top_level(tree: ast.Module, names: Names) -> Function:
    """It runs once for all games, so it must leave chance and choice alone."""
    [node] = ast.parse("def top(): pass").body
    assert isinstance(node, ast.FunctionDef)
    node.name = TOP_LEVEL
    node.body = [part for part in tree.body if not isinstance(part, ast.FunctionDef | ast.ImportFrom)]
    names.pausing.add(TOP_LEVEL)
    for statement in node.body:
        reached: list[ast.AST] = [statement]
        for part in reached:
            for call in (inner for inner in ast.walk(part) if isinstance(inner, ast.Name | ast.Attribute)):
                name = call.attr if isinstance(call, ast.Attribute) else names.imports.get(call.id, call.id)
                if name in names.functions:
                    reached += [names.functions[name].node] * (names.functions[name].node not in reached)
                elif name in _DURING_PLAY or names.pauses(call):
                    names.mistakes.append(
                        outside(statement, f"use `{name}` at the top level", "move it into `play()`")
                    )
    return Function(node, False)


def _resuming(sites: dict[int, str]) -> str:
    symbols = list(dict.fromkeys(sites.values()))
    cases = " ".join(f"i64 {site}, label %{symbol[1:]}" for site, symbol in sites.items())
    calls = (
        f"{symbol[1:]}:\ncall i64 {symbol}(ptr %s, i64 %frame, i64 %site)\nret i64 0" for symbol in symbols
    )
    head = f"define i64 @{PREFIX}resume(ptr %s, i64 %frame, i64 %site) nounwind {{"
    return "\n".join([head, f"switch i64 %site, label %{symbols[0][1:]} [{cases}]", *calls, "}"])
