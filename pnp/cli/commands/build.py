"""`pnp build`, which writes a game's print set."""

import gc
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pnp.cli.options import Loading, json_option, loading_options, sheet_option
from pnp.cli.print_options import backs_option, output_option, printer_options
from pnp.cli.terminal import TerminalProgress, echo, print_findings, print_json
from pnp.diagnostics import CheckError, Finding, PnpError, counted

if TYPE_CHECKING:
    from pnp.jobs.build import Build

_OBJECTS_BETWEEN_COLLECTIONS = 2_000_000  # A build keeps nearly all that it makes, so looking is wasted.
_HOW_TO_PRINT = {
    "long-edge": ", on both sides, flipping on the long edge",
    "short-edge": ", on both sides, flipping on the short edge",
}


@click.command("build")
@click.argument("games", metavar="[GAME]...", nargs=-1)
@output_option
@click.option(
    "--format",
    "formats",
    metavar="LIST",
    multiple=True,
    help="pdf, svg, png: sheets. cut, dxf: files for a cutter. pieces: a PDF with one piece a page. "
    "tgc: The Game Crafter. mpc: MakePlayingCards. tts: Tabletop Simulator.  [default: pdf,svg]",
)
@click.option("--dpi", metavar="N", help="The resolution of PNG pages.  [default: 300]")
@printer_options
@backs_option("none", "long-edge", "short-edge", "fold")
@click.option("--separate-backs", is_flag=True, default=None, help="Also write fronts and backs as two PDFs.")
@click.option("--bleed", metavar="LENGTH", help="Run the art this far past the cut, such as 3mm.")
@click.option("--gap", metavar="LENGTH", help="The room between pieces.  [default: twice the bleed]")
@click.option("--guides", metavar="marks|lines|crosses|none", help="What shows where to cut.")
@click.option("--registration", metavar="silhouette|silhouette-4|none", help="Marks for a cutter's camera.")
@click.option("--sheet-layout", metavar="NAME|FILE", help="Fill the slots of a label sheet or a cutting die.")
@click.option("--safe-zone", is_flag=True, default=None, help="Show the line that text should stay inside.")
@click.option("--ink", metavar="full|low|grey", help="Save ink, or print without colour.")
@click.option("--booklet/--no-booklet", default=None, help="Print the rulebook as a folded booklet.")
@click.option("--instructions/--no-instructions", default=None, help="Print the first page, or leave it out.")
@click.option("--cut-colour", metavar="COLOUR", help="Of cuts, in cut files.  [default: red]")
@click.option("--score-colour", metavar="COLOUR", help="Of folds, in cut files.  [default: blue]")
@click.option("--base-url", metavar="URL", help="Where you will upload the tts folder, for play online.")
@click.option("--only", metavar="NAME", multiple=True, help="Print just these components or items.")
@click.option("--changed-since", metavar="MANIFEST", help="Print just the pieces and rules that changed.")
@click.option("--force", is_flag=True, help="Print even if the game fails a check.")
@loading_options
@sheet_option
@json_option
@click.pass_context
def command(
    ctx: click.Context,
    /,
    games: tuple[str, ...],
    formats: tuple[str, ...],
    loading: Loading,
    as_json: bool,
    **options: Any,
) -> None:
    """Write a game's sheets, ready to print.

    GAME is a spec, its folder, a spreadsheet, a list of cards, a folder of pictures or a game's name.
    With none, every game in ./specs is built, or else the bundled ones.

    \b
    Examples:
      pnp build --paper letter
      pnp build the-trenches --backs long-edge --ink low
      pnp build tunnels-and-trenches --only curve
      pnp build the-trenches --format pdf,cut,tts
    """
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    from pnp.jobs.build import build
    from pnp.jobs.formats import DEFAULT_FORMATS
    from pnp.jobs.load import load
    from pnp.spec.reading.locate import every_game, spec_in

    builds: list[Build] = []
    failures: list[Finding] = []
    status = 0
    for name in games or every_game():  # One game's mistakes do not stop the others.
        try:
            game = load(name, **loading)
            with TerminalProgress() as progress:
                result = build(game, formats=formats or DEFAULT_FORMATS, progress=progress, **options)
        except PnpError as error:
            print_findings(finding for finding in error.findings if finding not in failures)
            failures += [finding for finding in error.findings if finding not in failures]
            status = max(status, error.exit_status)
            if isinstance(error, CheckError) and all(f.code != "too-large-for-paper" for f in error.findings):
                echo(f"{name} was not built. Mend it, or add --force to print it as it is.", err=True)
            continue
        print_findings(result.findings)
        builds.append(result)
        status = max(status, 0 if result.ok else CheckError.exit_status)
        if not as_json:
            _report(result)
    if as_json:
        findings = [*failures, *(finding for result in builds for finding in result.findings)]
        print_json(
            {
                "ok": status == 0,
                "builds": [result.to_json() for result in builds],
                "findings": [finding.to_json() for finding in findings],
            }
        )
    if not games and spec_in(Path()):
        echo("The game in this folder was not built. To build it, run: pnp build .", err=True)
    ctx.exit(status)


def _report(result: "Build") -> None:
    sheets = f" on {counted(result.pages, 'page')} of {result.paper}" if result.has_sheets else ""
    echo(result.title, bold=True, nl=False)
    totals = {"piece": result.pieces, "rulebook page": result.changed_rules_pages}
    if printed := " and ".join(counted(total, noun) for noun, total in totals.items() if total):
        echo(f": {printed}{sheets}")
    elif len(result.files) > 1:  # More than the manifest.
        echo(f": the rulebook{sheets}")
    else:
        echo(": no pieces to print")
    inside = [file.relative_to(result.folder).parts for file in result.files]
    for (name, *_), total in Counter(parts[:1] for parts in sorted(inside, key=len)).items():
        is_folder = (name,) not in inside
        echo(f"  {result.folder / name}" + (f"  ({counted(total, 'file')})" if is_folder else ""))
    if result.obsolete:
        echo("Take out of the box:")
        for old in result.obsolete:
            which = "" if old.all_of_them else ", keeping the rest"
            echo(f"  {old.copies} x {old.name} ({old.component}){which}")
    if not result.ok:
        echo("The files show the faults above. Mend them before you print.")
    elif result.has_sheets:
        echo(f"Print at actual size (100%){_HOW_TO_PRINT.get(result.backs, '')}.")
