"""benchmarks/gpu_check.sh, on a made-up machine that has only what the script says it needs."""

import os
import re
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import polars as pl
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import emulated_cupy
from gpu_hangman.cuda import module

ROOT = Path(__file__).parents[2]
SANITIZER_TOOLS = ["memcheck", "racecheck", "synccheck", "initcheck"]
SHELL_TOOLS = ["bash", "dirname", "mkdir", "realpath", "tee", "timeout"]

# Every Python process on that machine starts with this.
START_UP = """
import ctypes, sys
sys.modules.update(dict.fromkeys({absent!r}))

def no_network(event, _):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise OSError("this machine has no network")
sys.addaudithook(no_network)

import emulated_cupy
from gpu_hangman.cuda import device
emulated_cupy.build = lambda *_: ctypes.CDLL({kernels!r})
sys.modules["cupy"] = emulated_cupy.EmulatedCupy()
device.driver_loads = lambda: True

# A benchmark times its start-up in two more processes. Those of `person` show that this works.
if "shuffled" in sys.argv or "proportional" in sys.argv:
    from gpu_hangman.api import benchmark
    benchmark.first_call_seconds = lambda *_: (0.0, 0.0)
"""
# The script's own commands, cut down to what the emulator does in a moment.
SMALLER = """
case $2 in
  pytest) exec {python} "$@" -k 'small_boards and human and full' ;;
  gpu_hangman) exec {python} "${{@:1:9}}" "${{@:12}}" --games 2 --seconds 0.2 ;;
esac
exec {python} "$@"
"""
# What that leaves out, and then a package that must be missing.
THE_REST = """
import gpu_hangman as gh
for name in ("common", "scowl"):
    gh.simulate(name, only="jazz", backend="numba")
import chardet
"""


def brought_by(*names):
    """Installed distributions, with all that they require."""
    found = set(map(canonicalize_name, names))
    for wanted in (Requirement(text) for name in names for text in metadata.requires(name) or []):
        if not wanted.marker or wanted.marker.evaluate({"extra": ""}):
            found |= brought_by(wanted.name)
    return found


class Machine:
    def __init__(self, folder):
        self.folder, self.results = folder, folder / "results"
        for tool in SHELL_TOOLS:
            (folder / tool).symlink_to(shutil.which(tool))
        paths = os.pathsep.join(map(str, [folder, ROOT, ROOT / "tests" / "support"]))
        self.environment = os.environ | {"PATH": str(folder), "CUDA_HOME": str(folder)}
        self.environment |= {"PYTHONPATH": paths, "PYTHON": "python3"}
        (folder / "words.txt").write_text("bill\nfill\nhill\njazz\nbatch\ncatch\n")

    def install(self, name, script):
        (self.folder / name).write_text(f"#!{shutil.which('bash')}\n{script}\n")
        (self.folder / name).chmod(0o755)

    def run(self, *command):
        return subprocess.run(
            command, env=self.environment, cwd=self.folder, capture_output=True, text=True
        )

    def check(self):
        return self.run(ROOT / "benchmarks" / "gpu_check.sh", "results", "words.txt")


@pytest.fixture
def machine(compiler, tmp_path):
    return Machine(tmp_path)


def test_runs_with_eight_packages_no_network_and_no_toolkit(machine):
    present = brought_by("numpy", "numba", "polars", "typer", "rich", "pytest", "lazy-loader")
    present.add("gpu-hangman")
    absent = [
        name
        for name, owners in metadata.packages_distributions().items()
        if not present & set(map(canonicalize_name, owners))
    ]
    assert {"chardet", "fastexcel", "platformdirs", "pooch", "scipy", "xopen"} <= set(absent)
    flags = (*module.COMPILE_OPTIONS, *emulated_cupy.EmulatedCupy().flags)
    kernels = emulated_cupy.build(module.kernel_source(), flags)._name
    start_up = START_UP.format(absent=absent, kernels=kernels)
    (machine.folder / "sitecustomize.py").write_text(start_up)
    machine.install("python3", SMALLER.format(python=f"'{sys.executable}'"))

    done = machine.check()
    assert done.returncode == 0, done.stdout + done.stderr
    assert "1 passed" in done.stdout
    assert f"NOT RUN: card environment {' '.join(SANITIZER_TOOLS)}." in done.stdout
    for strategy in "shuffled", "proportional", "person":
        (row,) = pl.read_csv(machine.results / f"{strategy}.csv").rows(named=True)
        assert (row["strategy"], row["gpu"]) == (strategy, "CPU emulation, not a GPU")
        assert row["kernel_games_per_second"] > 0

    last_line = machine.run(sys.executable, "-c", THE_REST).stderr.splitlines()[-1]
    assert last_line.startswith("ModuleNotFoundError: import of chardet")


def test_runs_every_step_within_ten_minutes_though_one_fails(machine):
    (machine.folder / "timeout").unlink()
    machine.install("timeout", 'echo "limit ${1#*=} $2"; shift 2; "$@"')
    machine.install("python3", 'echo "$@"')
    machine.install("nvidia-smi", "")
    machine.install("compute-sanitizer", 'echo "$@"; [[ $2 != racecheck ]]')

    done = machine.check()
    log = (machine.results / "log.txt").read_text()
    assert (done.returncode, done.stderr.split(".")[0]) == (1, "Failed: racecheck")
    assert re.findall(r"--tool (\w+) .*test_small_boards", log) == SANITIZER_TOOLS
    file, test = re.search(r"(\S+/test_environment.py)::(\w+)", log).groups()
    assert f"def {test}(" in (ROOT / file).read_text()
    workloads = dict(re.findall(r"--strategy (\w+) --games (\d+)", log))
    assert workloads == {"shuffled": "100000", "proportional": "1000", "person": "1000"}
    limits = re.findall(r"limit (\d+) (\d+)", log)
    assert len(limits) == log.count("== ")
    assert sum(int(grace) + int(seconds) for grace, seconds in limits) < 600


def test_stops_at_once_without_a_gpu(machine):
    (machine.folder / "cupy.py").write_text("raise OSError('no card')")
    machine.install("python3", f"exec '{sys.executable}' \"$@\"")
    done = machine.check()
    assert (done.returncode, done.stdout.count("== ")) == (1, 1)
    assert re.search("no NVIDIA driver|no card", done.stdout)
