import os
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import gpu_hangman as gh
from gpu_hangman.cli import app_for

ROOT = Path(__file__).resolve().parents[1]


@pytest.fixture(scope="session")
def shared():
    """The folder of published lists and expected values, which is not part of the repository."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("../shared, with the published word lists, is absent")
    return folder


@pytest.fixture(scope="session")
def enable(shared):
    return gh.load_words(shared / "wordlists" / "enable1.txt")


@pytest.fixture(scope="session")
def moby(shared):
    return gh.load_words(shared / "wordlists" / "moby-single.txt")


@pytest.fixture(scope="session")
def lacking():
    """Skip a test whose tool is missing. CI sets a variable that makes that a failure."""
    return pytest.fail if os.environ.get("GPU_HANGMAN_REQUIRE_TOOLS") else pytest.skip


@pytest.fixture(scope="session")
def common():
    return gh.load_words("common")


@pytest.fixture
def cli():
    """Run a command in this process. The result has exit_code, stdout and stderr."""

    def run(*arguments, input=None):
        typed = list(map(str, arguments))
        return CliRunner().invoke(app_for(typed), typed, input, catch_exceptions=False)

    return run


@pytest.fixture
def spawn():
    """Start a command as a process of its own, which is killed when the test ends."""
    started = []

    def start(*arguments, **options):
        command = [sys.executable, "-m", "gpu_hangman", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        started.append(subprocess.Popen(command, cwd=ROOT, **pipes | options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture
def imported_by(spawn):
    """The modules that a command imports, in a process of its own. The command must succeed."""

    def run(*arguments):
        process = spawn(*arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
        stderr = process.communicate()[1]
        assert process.returncode == 0, stderr
        return {line.split("|")[-1].strip() for line in stderr.splitlines()}

    return run
