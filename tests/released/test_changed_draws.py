"""Stored runs of the strategies whose seeded games changed in 0.4.0."""

import json
import shutil
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import gpu_hangman as gh
from calls_0_2_0 import CHECKPOINTS, PHRASES, stored_list

STORED = Path(__file__).parent
RUN = {"games": 200, "seed": 3}
PEOPLE = {
    "0.2.0/checkpoint-human": (CHECKPOINTS["checkpoint-human"], {}),
    "0.2.0/checkpoint-phrases": (
        CHECKPOINTS["checkpoint-phrases"],
        {"secrets": PHRASES, "unlisted": "play"},
    ),
    "0.3.0/checkpoint-person": ({"strategy": "person", **RUN}, {}),
}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def assert_is_stored_table(table, name):
    table = table.drop("histogram")
    stored = pl.read_csv(STORED / f"{name}.csv", schema_overrides=table.schema)
    assert_frame_equal(table, stored, check_exact=True)


@pytest.mark.parametrize("name", PEOPLE)
def test_an_old_checkpoint_of_a_fitted_guesser_is_refused_left_whole_and_written_out(
    tmp_path, name
):
    folder, (run, secrets) = shutil.copytree(STORED / name, tmp_path / "copy"), PEOPLE[name]
    with pytest.raises(gh.InputError, match=r"cannot be mixed.*gpu-hangman merge"):
        gh.simulate(stored_list(), checkpoint=folder, **run)
    assert_is_stored_table(gh.merge(folder, words=stored_list(), **secrets), name)
    assert contents(folder) == contents(STORED / name)


def test_merge_writes_out_what_an_unfinished_checkpoint_holds(tmp_path, caplog):
    folder = shutil.copytree(STORED / "0.3.0/checkpoint-person", tmp_path / "copy")
    (folder / "words-0+41-games-0+200.piece").write_bytes(b"damaged")
    before = contents(folder)
    table = gh.merge(folder, words=stored_list())
    assert (table.height, contents(folder)) == (153 - 41, before)
    assert "is damaged, so it is left out" in caplog.text


def test_without_its_list_a_checkpoints_rows_are_numbered(caplog):
    folder = STORED / "0.3.0/checkpoint-person"
    named, numbered = gh.merge(folder, words=stored_list()), gh.merge(folder)
    assert numbered["mean_mistakes"].equals(named["mean_mistakes"])
    assert sorted(map(int, numbered["word"])) == list(range(153))
    assert "The rows are numbered" in caplog.text
    with pytest.raises(gh.InputError, match="was made with other words"):
        gh.merge(folder, words="common")


def test_the_command_finds_a_bundled_list_by_its_hash(cli, tmp_path):
    run = "--length", 3, "--strategy", "person", "--checkpoint", tmp_path
    played = cli("simulate", "--words", "children", *run, "-o", "-")
    assert cli("merge", tmp_path, "--length", 3, "-o", "-").stdout == played.stdout


def test_a_shards_checkpoint_is_written_out_as_that_shard(tmp_path):
    old, output = STORED / "0.1.0", tmp_path / "3.parquet"
    gh.merge(old / "checkpoint-shard", words=old / "words.txt", output=output)
    assert_frame_equal(pl.read_parquet(output), pl.read_parquet(old / "shard-3.parquet"))


def test_old_shards_of_a_fitted_guesser_merge_with_their_own_kind_only(tmp_path):
    old = sorted(STORED.glob("0.3.0/person-*.parquet"))
    assert_is_stored_table(gh.merge(old), "0.3.0/checkpoint-person")
    gh.simulate(stored_list(), strategy="person", shard="2/2", output=tmp_path / "2.parquet", **RUN)
    with pytest.raises(gh.InputError, match="cannot be mixed"):
        gh.merge([old[0], tmp_path / "2.parquet"])


def test_old_games_of_proportional_count_towards_a_merge(tmp_path):
    old, new, whole = (
        STORED / "0.3.0/proportional-1.parquet",
        tmp_path / "2.parquet",
        tmp_path / "w.parquet",
    )
    gh.simulate(stored_list(), strategy="proportional", shard="2/2", output=new, **RUN)
    merged = gh.merge([old, new], output=whole)
    assert merged["games"].to_list() == [200] * 153
    assert json.loads(pl.read_parquet_metadata(whole)["gpu_hangman"])["draws_version"] == 2


def test_old_games_of_proportional_count_towards_a_checkpoint(tmp_path):
    name, summaries = "0.3.0/checkpoint-proportional", []
    folder = shutil.copytree(STORED / name, tmp_path / "copy")
    run = {"strategy": "proportional", "checkpoint": folder, "on_summary": summaries.append, **RUN}
    assert_is_stored_table(gh.simulate(stored_list(), **run), name)
    (folder / "words-122+31-games-0+200.piece").unlink()
    gh.simulate(stored_list(), **run)
    assert [summary.games_played for summary in summaries] == [0, 31 * 200]


def test_proportional_has_the_distribution_that_it_had():
    old = pl.read_csv(STORED / "0.3.0/checkpoint-proportional.csv").sort("word")
    new = gh.simulate(stored_list(), strategy="proportional", games=20_000).sort("word")
    errors = (old["mean_mistakes"] - new["mean_mistakes"]) / (new["std_mistakes"] / 200**0.5)
    assert abs(errors.mean()) < 4 / len(errors) ** 0.5
    assert 0.75 < errors.std() < 1.25


def test_merge_writes_out_the_refined_games_of_an_old_checkpoint():
    for name, options in {
        "0.1.0/checkpoint-refined": {"words": STORED / "0.1.0/words.txt"},
        "0.2.0/checkpoint-rounds": {"words": stored_list()},
        "0.3.0/checkpoint-refined": {"words": "children", "length": 3},
    }.items():
        table = gh.merge(STORED / name, **options).drop("histogram").sort("word")
        stored = pl.read_csv(STORED / f"{name}.csv", schema_overrides=table.schema).sort("word")
        assert_frame_equal(table, stored, check_exact=True)


@pytest.mark.parametrize("name", ["by-mean", "by-loss"])
def test_old_refined_games_are_found_where_only_some_words_had_them(tmp_path, name):
    folder = shutil.copytree(STORED / f"0.3.0/refined-{name}", tmp_path / "copy")
    stored = pl.read_parquet(STORED / f"0.3.0/refined-{name}.parquet")
    options = {"words": "common", "length": "4-5"}
    table = gh.merge(folder, **options).filter(games=30).sort("word")
    assert_frame_equal(table["word", "mean_mistakes"], stored)
    resumed = gh.simulate(checkpoint=folder, games=2, refine=30, **options)
    assert stored.join(resumed, on=["word", "mean_mistakes"], how="anti").is_empty()
