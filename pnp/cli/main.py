"""The `pnp` command: finds its subcommands, and turns every failure into a message and an exit status."""

import gc
import importlib
import os
import pkgutil
import sys
from typing import NoReturn

import click

from pnp.cli import commands
from pnp.cli.terminal import echo, output_failed, print_findings, print_json, suit_streams_to_any_encoding
from pnp.diagnostics import PnpError, explained

_INTERRUPTED = 130
_PIPE_CLOSED = 141


class _Commands(click.Group):
    """Imports only the command that was asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> None:
        wants_json = "--json" in ctx.args
        try:
            super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort):
            raise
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
    suit_streams_to_any_encoding()
    try:
        cli(prog_name="pnp")
    except (PnpError, OSError) as error:  # Standard output took neither click's help nor a failure's JSON.
        failure = error if isinstance(error, PnpError) else output_failed(error)
        print_findings(failure.findings)
        sys.exit(failure.exit_status)
