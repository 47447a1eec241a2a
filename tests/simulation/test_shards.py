import json
import random

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import gpu_hangman as gh
from gpu_hangman.core.rules import Rules
from gpu_hangman.simulation.backends import BACKENDS
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.pieces import Cutter, Piece, Shard, shares, subtract
from gpu_hangman.simulation.selection import Selection, listed_groups
from gpu_hangman.strategies.most_frequent import SHUFFLED

WORDS = ["bill", "fill", "hill", "jazz", "to", "go"]


def job_of(words, rows, games, first_game=0):
    return Job(words, Selection(listed_groups(words, rows)), Rules(SHUFFLED), games, first_game)


def plan(job, shard, backends=("numba",)):
    cutter, chance, pieces = Cutter(job, list(shares(job, shard))), random.Random(0), []
    while cutter:
        pieces.append(cutter.take(BACKENDS[chance.choice(backends)]))
    return pieces


def make_shards(folder, count, words=WORDS, **options):
    folder.mkdir(exist_ok=True)
    paths = [folder / f"part[{number}].parquet" for number in range(1, count + 1)]
    for number, path in enumerate(paths, start=1):
        gh.simulate(words, shard=f"{number}/{count}", output=path, **options)
    return paths


def test_pieces_cover_every_game_exactly_once(common):
    chance = random.Random(0)
    for _ in range(40):
        rows = {n: np.arange(chance.choice([1, 3, 40]), dtype=np.int32) for n in (3, 4, 7)}
        games, count = chance.choice([1, 7, 1000, 10**6 + 3]), chance.choice([1, 2, 9, 50])
        job = job_of(common, rows, games, first_game=5)
        spans = [[] for _ in job.selection.names]
        mixed = ["numba"] * 9 + ["cuda"]
        for piece in (p for n in range(count) for p in plan(job, Shard(n + 1, count), mixed)):
            for slot in piece.slots:
                assert slot in job.selection.slots[piece.group]
                spans[slot].append((piece.first_game, piece.first_game + piece.games))
        for starts, ends in (zip(*sorted(own), strict=True) for own in spans):
            assert (*starts, 5 + games) == (5, *ends)


def test_stored_pieces_of_any_cut_and_the_rest_cover_a_share_exactly_once():
    def cells(pieces):
        return sorted(
            (s, g) for p in pieces for s in p.slots for g in range(p.first_game, p.end_game)
        )

    chance, share, reused = random.Random(0), Piece(0, range(4, 40, 3), 5, 9), 0
    for _ in range(300):
        stored = []
        for _ in range(chance.randrange(8)):
            first, end = sorted(chance.sample(range(5, 15), 2))
            slots = share.slots[slice(*sorted(chance.sample(range(13), 2)))]
            stored.append(Piece(0, slots, first, end - first))
        used, rest = subtract(share, stored)
        assert cells(used + rest) == cells([share])
        assert all(set(cells([piece])) & set(cells(used)) for piece in stored)
        reused += len(used)
    assert reused > 300


@pytest.mark.parametrize(("secrets", "games"), [("all", 1), ("all", 10_000), ("one", 10**9)])
def test_a_thousand_shards_get_equal_work(common, secrets, games):
    rows = None if secrets == "all" else {4: np.array([9], dtype=np.int32)}
    job = job_of(common, rows, games)
    work = [sum(p.total_games for p in plan(job, Shard(n, 1000))) for n in range(1, 1001, 37)]
    assert max(work) <= 1.03 * min(work)


def test_one_word_with_a_billion_games_is_cut_for_many_cores(common):
    job = job_of(common, {4: np.array([9])}, 10**9)
    assert len(plan(job, Shard())) >= 256


@pytest.mark.parametrize(
    "options",
    [
        {"games": 10, "lives": [2, 5], "sort": "loss_5"},
        {"games": 1001, "only": ["jazz", "rock"], "strategy": "proportional"},
        {"exact": True, "length": "2-5"},
        {"strategy": "alphabetical", "only": ["jazz", "rock"]},  # leaves shards empty
    ],
)
def test_merged_shards_are_the_single_run(tmp_path, common, options):
    merged = gh.merge(reversed(make_shards(tmp_path, 7, common, **options)))
    assert_frame_equal(merged, gh.simulate(common, **options), check_exact=True)


def test_merge_writes_what_a_single_run_writes(cli, tmp_path):
    assert cli("merge", *make_shards(tmp_path, 3), "-o", tmp_path / "all.parquet").exit_code == 0
    gh.simulate(WORDS, output=tmp_path / "one.parquet")
    paths = [tmp_path / "all.parquet", tmp_path / "one.parquet"]
    assert pl.read_parquet(paths[0]).equals(pl.read_parquet(paths[1]))
    merged, single = (json.loads(pl.read_parquet_metadata(p)["gpu_hangman"]) for p in paths)
    assert merged == single


def test_merge_names_what_is_wrong(cli, tmp_path):
    a, b, c = make_shards(tmp_path, 3)
    gh.simulate(WORDS, output=(whole := tmp_path / "whole.parquet"))
    (short := tmp_path / "cut.parquet").write_bytes(c.read_bytes()[:-30])
    record = {"gpu_hangman": pl.read_parquet_metadata(c)["gpu_hangman"]}
    pl.read_parquet(c.read_bytes()).head(1).write_parquet(tmp_path / "e.parquet", metadata=record)
    for shards, message in [
        ([a], "missing: 2/3, 3/3"),
        ([a, b, b, c], "Shard 2/3 is repeated"),
        ([a, b, make_shards(tmp_path / "s", 3, seed=1)[2]], "seed 1, not 0"),
        ([a, b, make_shards(tmp_path / "w", 3, WORDS[1:])[2]], "another word list"),
        ([a, b, make_shards(tmp_path / "n", 4)[2]], "shards 4, not 3"),
        ([a, b, whole], "whole.parquet is not a shard"),
        ([a, b, short], "cut.parquet is damaged"),
        ([a, b, tmp_path / "e.parquet"], "do not add up"),
        ([a, b, tmp_path / "none.parquet"], "none.parquet"),
    ]:
        result = cli("merge", *shards, "--output", tmp_path / "out.csv")
        assert result.exit_code == 2
        assert message in result.stderr
    assert not (tmp_path / "out.csv").exists()
    assert "would replace the input" in cli("merge", a, b, c, "--output", a).stderr
