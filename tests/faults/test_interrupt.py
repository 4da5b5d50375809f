"""Ctrl-C while the command is still loading."""

import subprocess
import sys

import pytest

# Stands in for Ctrl-C at the first moment that pnp loads a module other than its entry point.
INTERRUPT = """
import runpy, sys
ENTRY = {"pnp", "pnp.__main__"}

class Interrupter:
    def find_spec(name, *_):
        if "pnp" in sys.modules and name not in ENTRY:
            sys.meta_path.remove(Interrupter)
            raise KeyboardInterrupt

sys.meta_path.insert(0, Interrupter)
"""


@pytest.mark.parametrize(
    "start", ["from pnp.__main__ import main; main()", "runpy.run_module('pnp', run_name='__main__')"]
)
def test_ctrl_c_at_the_very_start_gives_no_traceback(start):
    done = subprocess.run([sys.executable, "-c", INTERRUPT + start, "build"], capture_output=True, text=True)
    assert (done.returncode, done.stderr.strip()) == (130, "Stopped.")
