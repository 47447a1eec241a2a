import json
import random
import statistics

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import gpu_hangman as gh
from gpu_hangman.strategies.plain_player import PlainPlayer

FAMILY = ["bill", "fill", "hill", "kill", "mill", "jazz", "rock", "a"]


def test_every_column_follows_from_the_games():
    table = gh.simulate(FAMILY, games=30, seed=9, lives=[1, 3, 60])
    assert table.columns == [
        *("word", "length", "games", "mean_mistakes", "std_mistakes", "min_mistakes"),
        *("max_mistakes", "loss_1", "loss_3", "loss_60", "histogram"),
    ]
    for word, *figures, histogram in table.rows():
        assert histogram == PlainPlayer(FAMILY, "shuffled", "full", 9).histogram(word, range(30))
        scores = [k for k, count in enumerate(histogram) for _ in range(count)]
        losses = [sum(score >= lives for score in scores) / 30 for lives in (1, 3, 60)]
        spread = [statistics.mean(scores), statistics.pstdev(scores), min(scores), max(scores)]
        assert figures == pytest.approx([len(word), 30, *spread, *losses])


@pytest.mark.parametrize("sort", ["mean_mistakes", "loss_6"])
def test_rows_are_hardest_first_with_ties_by_word(common, sort):
    rows = gh.simulate(common, length="3-5", sort=sort).select(-pl.col(sort), "word").rows()
    assert rows == sorted(rows)


@pytest.mark.parametrize("strategy", ["shuffled", "random", "proportional"])
def test_a_row_depends_on_nothing_but_the_list_the_rules_and_the_seed(common, strategy):
    options = {"games": 500, "strategy": strategy, "seed": 4}
    short = [word for word in common if len(word) < 5]
    whole = gh.simulate(short, threads=1, **options)
    random.Random(0).shuffle(short)
    assert_frame_equal(gh.simulate(short, threads=5, **options), whole, check_exact=True)
    for chosen in ({"only": "JAZZ", "backend": "numpy"}, {"secrets": ["jazz", "qqq"]}):
        alone = gh.simulate(short, **chosen, **options)
        assert_frame_equal(alone, whole.filter(word="jazz"), check_exact=True)
    assert not gh.simulate(short, **options | {"seed": 5}).equals(whole)


def test_common_secrets_are_played_against_the_whole_list(common):
    table = gh.simulate(secrets="common", length=3)
    assert sorted(table["word"]) == common.of_length(3).to_list()
    assert table.equals(gh.simulate(length=3).filter(pl.col("word").is_in(list(common))))


def test_counts_do_not_overflow_32_bits():
    row = gh.simulate(["ab", "ac", "dd"], only="dd", games=10**12).row(0, named=True)
    assert (row["histogram"], row["mean_mistakes"]) == ([0, 10**12, 0, 0], 1.0)


@pytest.mark.parametrize("suffix", ["csv", "parquet", "json", "ndjson"])
def test_exports_hold_every_row(tmp_path, suffix):
    table = gh.simulate(FAMILY, output=tmp_path / f"out.{suffix}")
    expected = table.drop("histogram") if suffix == "csv" else table
    assert_frame_equal(getattr(pl, f"read_{suffix}")(tmp_path / f"out.{suffix}"), expected)
    assert [path.name for path in tmp_path.iterdir()] == [f"out.{suffix}"]


def test_parquet_records_how_it_was_made(tmp_path):
    gh.simulate(FAMILY, games=7, seed=2**64 - 1, output=tmp_path / "out.parquet")
    record = json.loads(pl.read_parquet_metadata(tmp_path / "out.parquet")["gpu_hangman"])
    expected = {"format_version": 1, "version": gh.__version__, "games": 7, "seed": 2**64 - 1}
    expected |= {"strategy": "shuffled", "words_sha256": gh.load_words(FAMILY).digest}
    assert record.items() >= expected.items()


@pytest.mark.parametrize("bad", [{"games": 1.5}, {"games": True}, {"lives": [0]}, {"only": []}])
def test_the_api_checks_what_the_command_line_cannot_send(bad):
    with pytest.raises(gh.InputError):
        gh.simulate(FAMILY, **bad)
