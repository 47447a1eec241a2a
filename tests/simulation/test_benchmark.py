import itertools

import polars as pl
import pytest

import gpu_hangman as gh
from gpu_hangman.api import benchmark as compare
from gpu_hangman.benchmarking import machine, timing
from gpu_hangman.benchmarking.plain_player import PlainPlayer
from gpu_hangman.cuda import device

WORDS = ["bill", "fill", "hill", "jazz", "kill", "mill", "rock"]
LONGER = ["batch", "catch", "hatch", "rhythm"]


@pytest.fixture(autouse=True)
def no_gpu_and_no_new_process(monkeypatch):
    monkeypatch.setattr(device, "driver_loads", lambda: False)
    monkeypatch.setattr(compare, "first_call_seconds", lambda *_: (3.0, 0.5))


def reasons(table):
    return dict(table.select("backend", "not_measured").drop_nulls().rows())


def test_prints_exports_and_draws_with_absent_back_ends_marked(cli, tmp_path):
    (words := tmp_path / "words.txt").write_text("\n".join(WORDS))
    files = ["--output", tmp_path / "speed.csv", "--plot", tmp_path / "speed.svg"]
    result = cli("benchmark", "--words", words, "--games", "5,20", *files)
    assert result.stdout.count("not measured") == 3
    assert "not measured" in (tmp_path / "speed.svg").read_text()

    table = pl.read_csv(tmp_path / "speed.csv")
    assert set(table["backend"]) == {"python", "numpy", "numba", "cuda"}
    assert table.filter(backend="cuda")["games_per_second"].to_list() == [None, None]
    numpy = table.filter(backend="numpy")
    assert numpy["games"].to_list() == [35, 140]
    assert list(numpy["games_per_second"]) == pytest.approx(list(numpy["games"] / numpy["seconds"]))
    assert numpy["cpu"][0] in result.stdout


def test_nothing_is_timed_if_results_differ(monkeypatch):
    monkeypatch.setattr(PlainPlayer, "guesses", lambda *_: [])
    monkeypatch.setattr(compare, "side_by_side", lambda *_: pytest.fail("it was timed"))
    with pytest.raises(gh.HangmanError, match="numpy and plain Python disagree"):
        gh.benchmark(WORDS)


def test_short_words_are_timed_apart_in_the_same_row(monkeypatch):
    played = set()

    def simulate(*arguments, **options):
        table = gh.simulate(*arguments, **options)
        played.add(frozenset(table["word"]))
        return table

    monkeypatch.setattr(compare, "simulate", simulate)
    (row,) = gh.benchmark(WORDS + LONGER, games=3, backends="numpy").rows(named=True)
    assert (row["words"], row["short_words"], row["kernel_seconds"]) == (11, 7, None)
    assert row["short_games_per_second"] > 0
    assert {frozenset(WORDS), frozenset(WORDS + LONGER)} <= played
    assert gh.benchmark(LONGER, games=3, backends="numpy")["short_words"].to_list() == [None]


@pytest.mark.parametrize("strategy", ["shuffled", "proportional", "human"])
def test_weights_reach_the_plain_player(strategy):
    words = gh.load_words(WORDS, weights={word: 5**n for n, word in enumerate(WORDS)})
    table = gh.benchmark(words, games=2, strategy=strategy, backends=["python", "numpy"])
    assert table["games"].to_list() == [14, 14]


def random(seen):
    """A policy, though it has a built-in strategy's name."""
    return seen.guessed * 0.0


@pytest.mark.parametrize(
    ("strategy", "name", "unable"),
    [
        ("order:EQ", "order:eq", {"numba", "cuda"}),
        ("ngram", "ngram", {"python", "numba", "cuda"}),
        (random, "random", {"python", "numba", "cuda"}),
    ],
)
def test_says_who_cannot_play_a_strategy(strategy, name, unable):
    table = gh.benchmark(WORDS + LONGER, games=2, strategy=strategy)
    assert reasons(table) == dict.fromkeys(unable, f"it cannot play the strategy {name}")
    assert table.filter(backend="numpy")["words"].to_list() == [11]


def test_claims_no_agreement_where_one_back_end_played(cli, tmp_path):
    (words := tmp_path / "words.txt").write_text("\n".join(WORDS))
    (code := tmp_path / "mine.py").write_text("def policy(seen): return seen.guessed * 0.0")
    result = cli("benchmark", "--words", words, "--games", 2, "--strategy", f"{code}:policy")
    assert "python was not measured, because it cannot play the strategy" in result.stdout
    assert "agreed" not in result.stdout


@pytest.mark.parametrize(
    ("backends", "message"),
    [("cuda", "not cuda, because .*driver"), ("numba,gpu", "must be one of"), ("", "--backends")],
)
def test_refuses_back_ends_that_give_no_figure(backends, message):
    with pytest.raises(gh.HangmanError, match=message):
        gh.benchmark(WORDS, backends=backends)


WORDS_BY_NUMBER = [str(n) for n in range(100_000)]


def timer_of(overhead, game_seconds, hold_ups=()):
    """It is held up for two seconds in the calls whose numbers are in `hold_ups`."""
    calls = itertools.count()

    def timer(sample, games):
        playing = game_seconds * len(sample) * games
        seconds = overhead + playing + 2 * (next(calls) in hold_ups)
        return timing.Timing(len(sample), games, seconds, playing)

    return timer


def test_samples_fill_the_budget_and_kernels_get_enough_games():
    timer, words = timer_of(0.3, 1e-6), WORDS_BY_NUMBER[:1000]
    (filled,) = timing.side_by_side([timer], words, 10**5, 30, has_overhead=True)
    assert 5 < filled.best.seconds <= 10
    (brief,) = timing.side_by_side([timer], words, 10, 10, has_overhead=True)
    long = timing.kernel_bound(timer, words, brief.best, 1)
    assert brief.best.words == long.words == 1000
    assert 1 <= long.kernel_seconds <= 2
    assert filled.overhead_share < 0.06 < 0.96 < brief.overhead_share


@pytest.mark.parametrize("held_up", range(16))
def test_neither_overhead_nor_a_hold_up_shrinks_a_row_or_bends_the_speed_up(held_up):
    timers = [timer_of(0.3, 1e-6, [held_up]), timer_of(0.3, 5e-7, [held_up % 5])]
    one, two = timing.side_by_side(timers, WORDS_BY_NUMBER, 1000, 0.5, has_overhead=True)
    assert one.best.words == two.best.words >= 300
    assert 1.3 < two.rate / one.rate < 2
    assert (two.spread > 1) == (held_up % 5 >= 2)  # its first two calls time the overhead


def test_the_table_gives_the_spread_and_speed_up_and_marks_overhead(cli, monkeypatch, tmp_path):
    def time(_, entrant, sample, games):
        return timer_of(0.1, 1e-3 / entrant.threads)(sample, games)

    monkeypatch.setattr(compare._Work, "time", time)
    monkeypatch.setattr(compare, "core_count", lambda: 2)
    (words := tmp_path / "words.txt").write_text("\n".join(WORDS))
    shown = cli("benchmark", "--words", words, "--games", "1,200", "--backends", "numba").stdout
    assert [line.split()[4:] for line in shown.splitlines() if line.startswith("numba")] == [
        ["*65", "0%", "*65"],
        ["*68", "0%", "1.03x", "*68"],
        ["933", "0%", "933"],
        ["1,750", "0%", "1.88x", "1,750"],
    ]
    assert "* Mostly overhead" in shown


def test_start_up_is_measured_in_a_new_process():
    compiling, starting = machine.first_call_seconds("numpy", "shuffled", weighted=True)
    assert compiling == 0 < starting
    with pytest.raises(gh.HangmanError, match="`strategy` must be"):
        machine.first_call_seconds("numpy", "best")
