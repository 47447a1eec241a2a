"""However Numba fails, `auto` goes on with NumPy, and the solvers say why in one line."""

import os
import subprocess
import sys

import pytest

COMMAND = "from gpu_hangman.__main__ import main; main()"
FAULTS = {
    "it is switched off": "import os; os.environ['NUMBA_DISABLE_JIT'] = '1'",
    "it is not installed": "import sys; sys.modules['numba'] = None",
    "a hook has gone": "import numba.core.runtime as r; del r.rtsys",
    "a hook takes other arguments": (
        "import numba.core.caching as c; c.FunctionCache.__init__ = lambda self: None"
    ),
    "a hook is renamed": "import numba.core.caching as c; del c.Cache._load_overload",
    "a helper does not compile": (
        "import numba.core.codegen as c; real = c.Codegen.create_library; "
        "c.Codegen.create_library = lambda s, n: 1 / 0 if n == 'helper' else real(s, n)"
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_auto_goes_on_and_a_solver_gives_one_line(fault, cli, tmp_path):
    def run(*arguments):
        command = [sys.executable, "-c", f"{FAULTS[fault]}\n{COMMAND}", *arguments]
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    job = "simulate", "--words", "common", "--length", "7", "--games", "12", "--output", "-"
    played = run(*job)
    assert played.stdout == cli(*job, "--backend", "numba").stdout
    assert played.stderr.count("Numba cannot compile here") == 1
    assert "Using the numpy back end instead." in played.stderr

    solved = run("worst-case", "--words", "common", "--length", "15")
    lines = [line for line in solved.stderr.splitlines() if not line.startswith("Compiling")]
    assert (solved.returncode, len(lines)) == (1, 1), solved.stderr
    assert lines[0].startswith("Error: Numba cannot compile here (")


@pytest.mark.parametrize(
    "command",
    ["optimal", "pick", "hint _a__", "simulate jazz --exact", "simulate jazz --strategy ngram"],
)
def test_all_that_needs_numba_says_so_in_one_line(spawn, command):
    process = spawn(*command.split(), env=os.environ | {"NUMBA_DISABLE_JIT": "1"})
    (line,) = process.communicate()[1].splitlines()
    assert (process.returncode, "NUMBA_DISABLE_JIT is set" in line) == (1, True)
