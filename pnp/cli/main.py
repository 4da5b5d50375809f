"""The `pnp` command: finds its subcommands, and turns every failure into a message and an exit status."""

import gc
import importlib
import os
import pkgutil
import sys
from typing import NoReturn

import click

from pnp.cli import commands
from pnp.cli.shell_words import expanded, refuse_stray_words
from pnp.cli.terminal import echo, output_failed, print_findings, print_json, suit_streams_to_any_encoding
from pnp.diagnostics import NOWHERE, InputError, PnpError, explained, suggest

_INTERRUPTED = 130
_PIPE_CLOSED = 141


class _Commands(click.Group):
    """Finds and runs the subcommands, importing only the one that was asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if ctx.resilient_parsing:  # A shell is asking for completions.
            return super().resolve_command(ctx, args)
        name, *words = args
        if not (command := self.get_command(ctx, name)):
            hint = suggest(name, self.list_commands(ctx))
            raise InputError(NOWHERE.error("bad-option", f"there is no command `{name}`", hint))
        refuse_stray_words(command, words)
        return name, command, words

    def invoke(self, ctx: click.Context) -> None:
        wants_json = "--json" in ctx.args
        try:
            super().invoke(ctx)
        except click.exceptions.Exit:
            raise
        except click.UsageError as error:
            hint = f"`pnp {ctx.invoked_subcommand} --help` lists the options, with examples"
            _fail(ctx, InputError(NOWHERE.error("bad-option", error.format_message(), hint)), wants_json)
        except KeyboardInterrupt:
            echo("\nStopped.", err=True)
            ctx.exit(_INTERRUPTED)
        except BrokenPipeError:  # A file that was asked for is a pipe, and its reader has gone.
            ctx.exit(_PIPE_CLOSED)
        except Exception as error:
            if os.environ.get("PNP_DEBUG") and not isinstance(error, PnpError):
                raise
            _fail(ctx, explained(error), wants_json)


def _fail(ctx: click.Context, error: PnpError, wants_json: bool) -> NoReturn:
    print_findings(error.findings)
    if wants_json:
        print_json({"ok": False, "findings": [finding.to_json() for finding in error.findings]})
    ctx.exit(error.exit_status)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pnp-tabletop", prog_name="pnp")
def cli() -> None:
    """Print, check and simulate a board game from one file.

    \b
    Examples:
      pnp build                          print the bundled games
      pnp validate tunnels-and-trenches  say whether one is playable
    """


def main() -> None:
    # Rescanning Drawings, which hold no cycles, cost 15% of a large build.
    gc.set_threshold(100_000, 50, 100)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # It would read every installed package's list.
    suit_streams_to_any_encoding()
    words = sys.argv[1:]
    if sys.platform == "win32":
        words = [path for word in words for path in expanded(word)]
    try:
        cli(words, prog_name="pnp")
    except (PnpError, OSError) as error:  # Standard output took neither click's help nor a failure's JSON.
        failure = error if isinstance(error, PnpError) else output_failed(error)
        print_findings(failure.findings)
        sys.exit(failure.exit_status)
    finally:
        gc.freeze()  # Python's last search for cycles would free nothing of use.
