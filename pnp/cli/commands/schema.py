"""`pnp schema`, which prints the spec's JSON Schema, for editors."""

import click

from pnp.cli.terminal import echo


@click.command()
def command() -> None:
    """Print the JSON Schema with which editors complete and check a spec.

    \b
    Example:
      pnp schema > game.schema.json
    """
    from pnp.jobs.load import engines
    from pnp.spec.model.json_schema import schema_text

    echo(schema_text(engines()), nl=False)
