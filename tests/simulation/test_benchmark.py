import polars as pl
import pytest

import gpu_hangman as gh
from gpu_hangman.api import benchmark
from gpu_hangman.api.benchmark import first_call_seconds
from gpu_hangman.cuda import device
from gpu_hangman.strategies.plain_player import PlainPlayer

WORDS = ["bill", "fill", "hill", "jazz", "kill", "mill", "rock"]
LONGER = ["batch", "catch", "hatch", "rhythm"]


@pytest.fixture(autouse=True)
def no_gpu_and_no_new_process(monkeypatch):
    monkeypatch.setattr(device, "driver_loads", lambda: False)
    monkeypatch.setattr(benchmark, "first_call_seconds", lambda *_: (3.0, 0.5))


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
    monkeypatch.setattr(benchmark, "_figures", lambda *_: pytest.fail("it was timed"))
    with pytest.raises(gh.HangmanError, match="numpy and python disagree"):
        gh.benchmark(WORDS)


def test_short_words_are_timed_apart_in_the_same_row(monkeypatch):
    played = set()

    def simulate(*arguments, **options):
        table = gh.simulate(*arguments, **options)
        played.add(frozenset(table["word"]))
        return table

    monkeypatch.setattr(benchmark, "simulate", simulate)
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
    [("cuda", "not cuda, because .*driver"), ("numba,gpu", "must be one of"), ("", "`backends`")],
)
def test_refuses_back_ends_that_give_no_figure(backends, message):
    with pytest.raises(gh.HangmanError, match=message):
        gh.benchmark(WORDS, backends=backends)


def timer_of(overhead, game_seconds):
    def timer(sample, games, threads):
        seconds = overhead + game_seconds * len(sample) * games / threads
        return benchmark._Timing(
            seconds, 0, pl.DataFrame({"word": sample, "histogram": [[1]] * len(sample)})
        )

    return timer


@pytest.mark.parametrize(("budget", "least", "most"), [(30, 5, 10.5), (0.1, 1.2, 2.8)])
def test_a_sample_fills_the_budget_and_outweighs_the_overhead(budget, least, most):
    words = [f"{n:06}" for n in range(100_000)]
    one, *_ = benchmark._figures("numba", timer_of(0.3, 1e-6), words, 1000, budget)
    assert least <= one["seconds"] <= most
    assert one["overhead_share"] <= 0.25


def test_the_table_gives_the_spread_and_speed_up_and_marks_overhead(cli, monkeypatch, tmp_path):
    monkeypatch.setattr(benchmark, "_timer", lambda *_: timer_of(0.1, 1e-3))
    monkeypatch.setattr(benchmark, "core_count", lambda: 2)
    (words := tmp_path / "words.txt").write_text("\n".join(WORDS))
    shown = cli("benchmark", "--words", words, "--games", "1,200", "--backends", "numba").stdout
    assert [line.split()[4:] for line in shown.splitlines() if line.startswith("numba")] == [
        ["*65", "0%", "*65"],
        ["*68", "0%", "1.03x", "*68"],
        ["933", "0%", "889"],
        ["1,750", "0%", "1.88x", "1,600"],
    ]
    assert "* Mostly overhead" in shown


def test_start_up_is_measured_in_a_new_process():
    compiling, starting = first_call_seconds("numpy", "shuffled", weighted=True)
    assert compiling == 0 < starting
    with pytest.raises(gh.HangmanError, match="`strategy` must be"):
        first_call_seconds("numpy", "best")
