"""What the package asks for on systems that the tests do not run on."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]


@pytest.mark.parametrize(("machine", "allowed"), [("x86_64", ["0.62.1"]), ("arm64", ["0.62.1", "0.63.0"])])
def test_an_intel_mac_gets_the_last_numba_with_a_wheel_for_it(machine, allowed):
    versions, mac = ["0.62.1", "0.63.0"], {"sys_platform": "darwin", "platform_machine": machine}
    for wanted in map(Requirement, PROJECT["dependencies"]):
        if wanted.name == "numba" and (wanted.marker is None or wanted.marker.evaluate(mac)):
            versions = list(wanted.specifier.filter(versions))
    assert versions == allowed


def test_the_command_starts_where_ctrl_c_is_caught():
    assert PROJECT["scripts"] == {"pnp": "pnp.__main__:main"}
