"""CuPy loads whichever NVRTC it finds, so extras that go together must agree on CUDA's version."""

import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
EXTRAS = PROJECT["optional-dependencies"]
WITHOUT_CUDA = EXTRAS.keys() - {"cuda12", "cuda13", "nvrtc"}


def cuda_requirements(extras):
    found = []
    for wanted in (Requirement(text) for extra in extras for text in EXTRAS[extra]):
        if wanted.name == PROJECT["name"]:
            found += cuda_requirements(wanted.extras)
        elif re.search("cuda|nvidia", wanted.name):
            found.append(wanted)
    return found


def versions_allowed(wanted):
    if named := re.search(r"-cu(?:da)?(\d\d)x?$", wanted.name):
        return {int(named[1])}
    return {major for major in range(11, 20) if f"{major}.5" in wanted.specifier}


def test_the_other_extras_bring_no_cuda():
    assert cuda_requirements(WITHOUT_CUDA) == []


@pytest.mark.parametrize(
    ("extras", "version"),
    [(["cuda12"], 12), (["cuda13"], 13), (["nvrtc"], 13), (["cuda13", "nvrtc"], 13)],
)
def test_every_documented_combination_holds_one_version_and_its_compiler(extras, version):
    wanted = cuda_requirements([*WITHOUT_CUDA, *extras])
    assert all(versions_allowed(one) == {version} for one in wanted), wanted
    assert any("nvrtc" in str(one) for one in wanted)


@pytest.mark.parametrize("extra", ["cuda12", "cuda13"])
def test_only_the_compiler_and_the_runtime_are_asked_for(extra):
    assert set().union(*(one.extras for one in cuda_requirements([extra]))) == {"cudart", "nvrtc"}
