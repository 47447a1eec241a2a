"""Files written in format 1 must go on opening. Never regenerate format-1/; add a new folder."""

import shutil
from pathlib import Path

import polars as pl
from polars.testing import assert_frame_equal

import gpu_hangman as gh

STORED = Path(__file__).with_name("format-1")


def test_stored_shards_merge():
    merged = gh.merge(STORED.glob("shard-*.parquet"))
    assert_frame_equal(merged.drop("histogram"), pl.read_csv(STORED / "table.csv"))


def test_a_stored_checkpoint_is_read_whole(tmp_path):
    folder, summaries = shutil.copytree(STORED / "checkpoint", tmp_path / "copy"), []
    table = gh.simulate(STORED / "words.txt", checkpoint=folder, on_summary=summaries.append)
    assert (summaries[0].games_played, summaries[0].games_resumed) == (0, 60)
    assert_frame_equal(table.drop("histogram"), pl.read_csv(STORED / "table.csv"))
