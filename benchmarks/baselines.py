"""The programs that our speed is measured against: baseline.cpp, and any outside one.

A baseline is a program for a-z lists that prints, for each word, a tab-separated line of the word,
its mean, its standard deviation and its loss rates at 6, 8 and 13 lives, when run as

    PROGRAM sample LIST STRATEGY full GAMES

and reports "... in SECONDS s" on standard error, leaving out the reading of the list. An outside
one may also give the exact values of the `random` strategy, when run as `PROGRAM exact LIST`.
"""

import io
import os
import re
import shlex
import shutil
import string
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import polars as pl

import gpu_hangman as gh
from measure import run_process, write_list

SOURCE = Path(__file__).with_name("baseline.cpp")
COLUMNS = ["word", "mean_mistakes", "std_mistakes", "loss_6", "loss_8", "loss_13"]

# The first that the compiler takes is used. GCC's unroll-and-jam keeps the letter counts out of
# vectors, which costs over half of the speed on a processor with AVX-512 popcount.
_X86 = "-march=native -mprefer-vector-width=512"
_TUNINGS = f"{_X86} -fno-loop-unroll-and-jam", _X86, "-mcpu=native", ""


class Run(NamedTuple):
    seconds: float
    table: pl.DataFrame  # sorted by word
    games_per_word: int

    @property
    def rate(self) -> float:
        return self.table.height * self.games_per_word / self.seconds


@dataclass(frozen=True)
class Baseline:
    name: str
    program: Path

    def sample(self, words: gh.WordList, strategy: str, games: int) -> Run:
        """The same work is run only once."""
        return Run(*_run(self.program, "sample", words, strategy, "full", games), games)

    def exact(self, words: gh.WordList) -> Run:
        return Run(*_run(self.program, "exact", words), 1)


@cache
def _run(program: Path, mode: str, words: gh.WordList, *rest: object) -> tuple[float, pl.DataFrame]:
    with tempfile.TemporaryDirectory() as folder:
        process = run_process(program, mode, write_list(words, Path(folder, "words.txt")), *rest)
    schema = {"word": pl.String} | dict.fromkeys(COLUMNS[1:], pl.Float64)
    table = pl.read_csv(
        io.StringIO(process.stdout), separator="\t", has_header=False, schema=schema
    )
    if not (seconds := float(re.findall(r"in ([\d.]+) s", process.stderr)[-1])):
        raise SystemExit(f"{program.name} took too little time to measure. Give a longer list.")
    return seconds, table.sort("word")


def build(folder: Path) -> Baseline | None:
    """Compile baseline.cpp with $CXX or the system's compiler. None if there is neither."""
    compiler = shlex.split(os.environ.get("CXX") or "c++")
    if not shutil.which(compiler[0]):
        return None
    program = folder / "baseline"
    for tuning in _TUNINGS:
        command = [*compiler, "-std=c++17", "-O3", *tuning.split(), str(SOURCE), "-o", str(program)]
        if not (done := subprocess.run(command, capture_output=True, text=True)).returncode:
            return Baseline(SOURCE.name, program)
    raise SystemExit(f"{SOURCE.name} did not compile:\n{done.stderr}")


def baselines_for(folder: Path, outside: Path | None, *lists: gh.WordList) -> list[Baseline]:
    """Ours, then the outside one. It says why if ours is missing."""
    if any(set(words.alphabet) - set(string.ascii_lowercase) for words in lists):
        print("There are no ratios, because a baseline plays only lists in a-z.")
        return []
    if not (ours := build(folder)):
        print(f"{SOURCE.name} is left out, because no C++ compiler was found. Set CXX.")
    return [*([ours] if ours else []), *([Baseline("outside", outside)] if outside else [])]


def check_agreement(ours: pl.DataFrame, theirs: pl.DataFrame) -> None:
    """The two draw differently, so the total of their differences is held to sampling error."""
    ours = ours.select("word", "mean_mistakes").sort("word")
    if not ours["word"].equals(theirs["word"]):
        raise SystemExit("The baseline played other words.")
    differences = (ours["mean_mistakes"] - theirs["mean_mistakes"]).to_numpy()
    if abs(differences.sum()) > 5 * (differences**2).sum() ** 0.5:
        raise SystemExit("The baseline's results differ by more than sampling error.")
