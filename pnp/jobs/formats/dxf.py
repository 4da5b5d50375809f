"""DXF files for a cutter whose program opens no SVG."""

from pnp.export.cut.dxf import cuts_as_dxf
from pnp.export.cut.files import write_cut_files
from pnp.jobs.formats.export import Export


def write(export: Export) -> None:
    write_cut_files(export.printout.pages, export.subfolder("dxf"), "dxf", cuts_as_dxf, export.progress)
