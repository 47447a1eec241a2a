"""What 0.1.0 promised and wrote. Never regenerate 0.1.0/; add a folder for a later release."""

import hashlib
import json
import shutil
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import gpu_hangman as gh
from gpu_hangman.simulation import pieces

STORED = Path(__file__).with_name("0.1.0")
WORDS = STORED / "words.txt"
TABLES = json.loads((STORED / "tables.json").read_text())
CHANGED = ("exact", "proportional")  # the first has a test of its own
RUN = {"games": 9000, "seed": 7}


def sha256(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()


def assert_is_stored_table(table, name):
    stored = pl.read_csv(STORED / f"{name}.csv", schema=table.drop("histogram").schema)
    assert_frame_equal(table.drop("histogram"), stored, check_exact=True)


@pytest.mark.parametrize("rules", [name for name in TABLES if not name.startswith(CHANGED)])
def test_a_seed_gives_the_same_table(common, rules):
    strategy, deduction = rules.split()
    table = gh.simulate(common, strategy=strategy, deduction=deduction, seed=20261225, games=12)
    assert sha256((table.columns, list(map(str, table.dtypes)), table.rows())) == TABLES[rules]


def test_the_exact_table_is_the_same(common):
    assert sha256(gh.simulate(common, exact=True).drop("histogram").rows()) == TABLES["exact"]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("checkpoint", RUN),
        ("checkpoint-refined", {"games": 20, "refine": 300, "strategy": "proportional"}),
        ("checkpoint-exact", {"exact": True}),
        ("checkpoint-named", {"games": 400_000, "only": ["jazz", "bill"]}),
    ],
)
def test_a_finished_checkpoint_resumes_with_no_game_replayed(tmp_path, name, options):
    folder, summaries = shutil.copytree(STORED / name, tmp_path / name), []
    table = gh.simulate(WORDS, checkpoint=folder, on_summary=summaries.append, **options)
    assert summaries[0].games_played == 0
    assert_is_stored_table(table, name)


def test_a_broken_checkpoint_plays_only_its_gaps_however_pieces_are_cut(tmp_path, monkeypatch):
    monkeypatch.setitem(pieces._PIECE_SECONDS, "numba", (1e-3, 1e-3))
    folder, summaries = shutil.copytree(STORED / "checkpoint", tmp_path / "copy"), []
    (folder / "words-29+29-games-0+9000.piece").unlink()
    for _ in range(2):
        options = {"checkpoint": folder, "on_summary": summaries.append, "backend": "numba"}
        assert_is_stored_table(gh.simulate(WORDS, **options, **RUN), "checkpoint")
    assert [summary.games_played for summary in summaries] == [29 * 9000, 0]
    assert len(list(folder.iterdir())) > len(list((STORED / "checkpoint").iterdir()))


def test_old_shards_merge_with_new_ones(tmp_path):
    gh.simulate(WORDS, shard="2/3", output=tmp_path / "2.parquet", **RUN)
    merged = gh.merge([*STORED.glob("shard-*.parquet"), tmp_path / "2.parquet"])
    assert_is_stored_table(merged, "checkpoint")


def test_a_shards_checkpoint_resumes(tmp_path):
    folder, summaries = shutil.copytree(STORED / "checkpoint-shard", tmp_path / "copy"), []
    options = {"shard": "3/3", "output": tmp_path / "3.parquet", "on_summary": summaries.append}
    table = gh.simulate(WORDS, checkpoint=folder, **options, **RUN)
    assert summaries[0].games_played == 0
    assert_frame_equal(table, pl.read_parquet(STORED / "shard-3.parquet"), check_exact=True)


def test_proofs_check(cli):
    result = cli("check-proof", STORED / "proofs", "--words", "common")
    assert (result.exit_code, result.stdout.count("verified")) == (0, 2)
