"""What 0.2.0 answered and wrote. Never regenerate 0.2.0/; add a folder for a later release."""

import json
import shutil

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import calls_0_2_0 as calls
import gpu_hangman as gh
from calls_0_2_0 import STORED

INTERFACE, TABLES = (
    json.loads((STORED / f"{name}.json").read_text("utf-8")) for name in ("interface", "tables")
)
RESUMED = [name for name, run in calls.CHECKPOINTS.items() if run["strategy"] != "human"]


@pytest.fixture(scope="module")
def words():
    return calls.stored_list()


def assert_is_stored_table(table, name):
    table = table.drop("histogram")
    stored = pl.read_csv(STORED / f"{name}.csv", schema_overrides=table.schema)
    assert_frame_equal(table.select(stored.columns), stored, check_exact=True)


@pytest.mark.parametrize("name", calls.TABLES)
def test_a_seed_gives_the_same_table(name):
    assert calls.digest(calls.TABLES[name](), TABLES[name]["columns"]) == TABLES[name]["sha256"]


@pytest.mark.parametrize("name", calls.RECORDS)
def test_every_documented_field_and_column_is_there(name):
    assert set(INTERFACE["records"][name]) <= set(calls.field_names(calls.RECORDS[name]()))


@pytest.mark.parametrize("name", RESUMED)
def test_a_finished_checkpoint_resumes_with_no_game_replayed(words, tmp_path, name):
    folder, summaries = shutil.copytree(STORED / name, tmp_path / name), []
    options = {"checkpoint": folder, "on_summary": summaries.append}
    assert_is_stored_table(gh.simulate(words, **options, **calls.CHECKPOINTS[name]), name)
    assert summaries[0].games_played == 0


@pytest.mark.parametrize("name", ["checkpoint-ngram", "checkpoint-saved"])
def test_a_broken_checkpoint_is_completed_with_the_same_games(words, tmp_path, name):
    folder, summaries = shutil.copytree(STORED / name, tmp_path / name), []
    for piece in sorted(folder.glob("*.piece"))[::2]:
        piece.unlink()
    options = {"checkpoint": folder, "on_summary": summaries.append}
    assert_is_stored_table(gh.simulate(words, **options, **calls.CHECKPOINTS[name]), name)
    assert summaries[0].games_played > 0


def test_its_shards_are_known_for_one_run_of_an_earlier_guesser():
    with pytest.raises(gh.InputError, match=r"^Shards are missing: 2/3"):
        gh.merge(STORED.glob("shard-*.parquet"))


def test_a_saved_strategy_plays_the_same_games(words):
    assert_is_stored_table(gh.simulate(words, strategy=STORED / "optimal.json"), "optimal")
