"""The recipe in docs/architecture.md, followed on a copy of the source."""

import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

ROOT = Path(__file__).parents[2]
USE = """
import gpu_hangman as gh
from gpu_hangman.api import benchmark
from gpu_hangman.simulation.backends import BACKENDS

del BACKENDS["numba"]  # which would be compiled afresh for the copy
benchmark.first_call_seconds = lambda *_: (0, 0)
words, used = ["bill", "fill", "hill", "jazz", "to", "go"], []
table = gh.simulate(words, strategy="proportional", backend="small", on_summary=used.append)
print(table.equals(gh.simulate(words, strategy="proportional", backend="numpy")), *used[0].backends)
print([(v.backend, v.games, v.failure) for v in gh.verify(words, games=2) if v.backend == "small"])
print(gh.benchmark(words, strategy="proportional", games=1, backends="small")["games"][0])
"""


def test_the_recipe_gives_a_back_end_that_every_command_knows(tmp_path):
    for package in ("gpu_hangman", "cpu_fallback", "data/lists"):
        ignored = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / package, tmp_path / package, ignore=ignored)
    recipe = (ROOT / "docs/architecture.md").read_text("utf-8").split("## Adding a back end")[1]
    scorer, record = map(textwrap.dedent, re.findall(r"(?s)```py\n(.*?) *```", recipe))
    (kernel,) = re.findall(r'`("small": Kernel\(.*?\))`', recipe)

    def edit(name, old, new):
        text = (path := tmp_path / "gpu_hangman" / name).read_text("utf-8")
        assert old in text
        path.write_text(text.replace(old, new), "utf-8")

    (tmp_path / "cpu_fallback/small.py").write_text(scorer)
    edit("strategies/proportional.py", "kernels={", f"kernels={{{kernel},")
    edit("simulation/backends.py", "# Slowest first", f"{record}\n# Slowest first")
    edit("simulation/backends.py", "(NUMPY, NUMBA,", "(NUMPY, SMALL, NUMBA,")
    printed = subprocess.check_output([sys.executable, "-c", USE], cwd=tmp_path, text=True)
    assert printed.splitlines() == ["True small", "[('small', 24, None)]", "6"]
