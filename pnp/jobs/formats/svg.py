"""The sheets as SVG, a file for each page."""

from pnp.export.svg import write_svgs
from pnp.jobs.formats.export import Export


def write(export: Export) -> None:
    write_svgs(export.pages, export.subfolder("svg"), progress=export.progress)
