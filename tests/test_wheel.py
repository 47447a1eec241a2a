"""What a user installs is the wheel, and not the checkout."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import polars as pl
from polars.testing import assert_frame_equal

import gpu_hangman as gh

ROOT = Path(__file__).parents[1]


def test_the_main_job_runs_from_the_wheel(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site := tmp_path / "site")
    for kind in ("*.cu", "*.js", "*.css", "*.html", "*.json", "*.svg"):
        packed, sources = (len(list((top / "gpu_hangman").rglob(kind))) for top in (site, ROOT))
        assert packed == sources > 0, kind
    (entry_points,) = site.glob("*.dist-info/entry_points.txt")
    assert "gpu-hangman = gpu_hangman.__main__:main" in entry_points.read_text()

    command = [sys.executable, "-m", "gpu_hangman", "simulate", "--games", "10", "-o", "table.csv"]
    environment = {k: v for k, v in os.environ.items() if k != "NUMBA_CACHE_DIR"}
    done = subprocess.run(command, cwd=site, env=environment, capture_output=True, text=True)
    assert "2,549,100 games over 254,910 words on numba" in done.stdout, done.stderr
    assert list(site.rglob("*.nbc")), "it was the checkout's code that was compiled"
    expected = gh.simulate(games=10, histogram=False)
    assert_frame_equal(pl.read_csv(site / "table.csv", schema=expected.schema), expected)
