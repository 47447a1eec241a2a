"""The library leaves its process as it found it."""

import subprocess
import sys
from pathlib import Path

SCRIPT = """
import gc, signal, sys, tempfile

def state():
    handlers = [signal.getsignal(number) for number in sorted(signal.valid_signals())]
    return handlers, sys.path[:], sys.stdout, tempfile.TMP_MAX, gc.get_threshold()

import numba, polars  # Polars handles SIGINT itself
before = state()
import gpu_hangman as gh

words, summaries = ["bill", "fill", "jazz"], []
gh.simulate(words, strategy="mine.py:policy", output="a.csv")
gh.optimal(words, save="a.json")
assert state() == before

def compile_my_own(done, total):
    numba.njit(lambda number: number + 1)(1)

gh.simulate(words, backend="numba")
gh.simulate(words, backend="numba", progress=compile_my_own, on_summary=summaries.append)
assert summaries[0].compile_seconds == 0
"""


def test_no_setting_changes_and_the_users_own_compiling_is_not_counted(tmp_path):
    (tmp_path / "mine.py").write_text("def policy(seen): return seen.guessed * 0.0")
    script = f"import sys; sys.path.append({str(Path(__file__).parents[1])!r})\n{SCRIPT}"
    ended = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert ended.returncode == 0, ended.stderr.decode()
