import csv
import json

import numpy as np
import polars as pl
import pytest

import gpu_hangman as gh
from gpu_hangman.api.outputs import Interrupted
from solver_oracle import game_value, loss_matrix, small_list

FAMILY = ["bill", "dill", "fill", "gill", "hill", "kill", "mill", "pill"]


@pytest.mark.parametrize("lives", [None, 1, 2])
def test_the_bounds_hold_a_linear_programs_value(lives):
    for seed in range(25):
        words = list(small_list(seed, 9, "abcde"))
        matrix = loss_matrix(words, lives)
        found = gh.equilibrium(words, lives=lives, gap=0.002, threads=1 + seed % 2)
        assert found.lower - 1e-7 <= game_value(matrix) <= found.upper + 1e-7, seed
        assert found.upper - found.lower <= 0.002
        mix = np.array([found.setter.get(word, 0) for word in words])
        assert (mix.sum(), (matrix @ mix).min()) == pytest.approx((1, found.lower))


def test_close_bounds_overlap_the_expected_ones(shared):
    """Bounds that are far apart would overlap anything. Shorter words take minutes to close."""
    words = gh.load_words(shared / "wordlists" / "frequent.txt")
    with (shared / "expected" / "equilibrium.tsv").open() as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if int(row["length"]) >= 7]
    assert len(rows) == 6
    for row in rows:
        lives, gap = None if row["lives"] == "-" else int(row["lives"]), float(row["upper"]) / 6
        found = gh.equilibrium(words, int(row["length"]), lives=lives, gap=gap, threads=1)
        assert found.upper - found.lower <= gap, row
        assert found.lower <= float(row["upper"]) + 5e-5, row
        assert found.upper >= float(row["lower"]) - 5e-5, row


def test_a_family_is_worth_its_share_of_words_beyond_the_lives():
    found = gh.equilibrium([*FAMILY, "jazz"], lives=6, gap=0.001)
    assert (found.lower, found.upper) == pytest.approx((2 / 8, 2 / 8), abs=0.001)
    assert found.setter == pytest.approx(dict.fromkeys(FAMILY, 1 / 8), abs=0.001)


def test_ctrl_c_keeps_true_bounds_and_exports_them(common, tmp_path):
    def interrupt(done, _):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stop:
        gh.equilibrium(common, 4, lives=6, progress=interrupt, output=tmp_path / "a.parquet")
    found = stop.value.found
    assert 0 < found.lower < found.upper <= 1
    assert pl.read_parquet(tmp_path / "a.parquet").equals(found.table)


def test_the_command_shows_exports_and_draws(cli, tmp_path):
    (listed := tmp_path / "list.txt").write_text("\n".join([*FAMILY, "to"]))
    options = "equilibrium", "--words", listed, "--lives", 6
    assert "as in --length 5" in cli(*options).stderr
    files = "--output", tmp_path / "a.csv", "--plot", tmp_path / "a.svg"
    assert "is between 25.00% and 25." in cli(*options, "--length", 4, *files).stdout
    assert pl.read_csv(tmp_path / "a.csv").columns == ["word", "chance"]
    assert "lower bound: 0.2500" in (tmp_path / "a.svg").read_text()
    printed = json.loads(cli(*options, "--length", 4, "--json").stdout)
    assert (printed["lower"], sorted(printed["setter"])) == (0.25, FAMILY)
    assert "the best guesser never loses" in cli(*options, "--length", 2).stdout
