"""The C++ baseline plays our game, and each script runs. Nothing here depends on a time."""

import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import gpu_hangman as gh

FOLDER = Path(__file__).parents[1] / "benchmarks"
sys.path.insert(0, str(FOLDER))

import baselines  # noqa: E402
from plain_env import PlainEnv  # noqa: E402

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the scripts need Unix")


@pytest.fixture(scope="module")
def baseline(tmp_path_factory, lacking):
    return baselines.build(tmp_path_factory.mktemp("build")) or lacking("no C++ compiler")


@pytest.fixture(scope="module")
def words(common):
    """Boards of several blocks, and one of a single word."""
    chosen = [*common.of_length(3), *common.of_length(6)[:300], common.of_length(12)[0]]
    return gh.load_words(chosen)


@pytest.fixture
def script(words, tmp_path):
    def run(name, *arguments, **variables):
        (file := tmp_path / "words.txt").write_text("\n".join(words))
        command = [sys.executable, FOLDER / name, "--words", file, "--repeats", "1", *arguments]
        done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.mark.parametrize("strategy", ["shuffled", "random", "proportional"])
def test_the_baseline_agrees_word_by_word_within_sampling_error(baseline, words, strategy):
    games = 1000
    theirs = baseline.sample(words, strategy, games).table
    ours = gh.simulate(words, strategy=strategy, games=games, sort="word", backend="numba")
    baselines.check_agreement(ours, theirs)
    for column in "mean_mistakes", "loss_6", "loss_8", "loss_13":
        a, b = ours[column].to_numpy(), theirs[column].to_numpy()
        variance = a * (1 - a) + b * (1 - b)
        if column == "mean_mistakes":
            variance = (ours["std_mistakes"] ** 2 + theirs["std_mistakes"] ** 2).to_numpy()
        assert (abs(a - b) <= 5 * np.sqrt(variance / games) + 1e-6).all(), column


def test_a_baseline_that_plays_another_game_is_refused(baseline, words):
    with pytest.raises(SystemExit, match="more than sampling error"):
        baselines.check_agreement(gh.simulate(words), baseline.sample(words, "proportional", 10)[1])
    with pytest.raises(SystemExit, match="Usage"):
        baseline.sample(words, "human", 10)


def test_the_plain_environment_follows_the_same_rules():
    pytest.importorskip("gymnasium")
    listed = gh.load_words(["abca", "defg"])
    vector = gh.HangmanEnv(listed, 1, secrets=["abca"], lives=3)
    plain = PlainEnv(["abca"], listed.alphabet, lives=3)
    vector.reset(seed=0)
    outcomes = set()
    for letter in np.random.default_rng(0).integers(5, size=300).tolist():
        seen, *results, info = vector.step(np.array([letter]))
        own, *own_results, own_info = plain.step(letter)
        assert {name: column[0].tolist() for name, column in seen.items()} == own
        assert [column[0] for column in results] == own_results
        assert info["action_mask"][0].tolist() == own_info["action_mask"]
        outcomes.add(tuple(own_results[:2]))
    assert outcomes == {(0, False), (0, True), (1, True)}


def test_simulation_gives_ratios_to_both_baselines(script, baseline, words, tmp_path):
    (counts := tmp_path / "counts.txt").write_text(
        "\n".join(f"{word} {n * n % 97 + 1}" for n, word in enumerate(words))
    )
    options = "--weighted", counts, "--baseline", baseline.program
    shown = script("simulation.py", *options, "--only", "whole", "human")
    assert re.search(r"human .*x baseline.cpp .*x outside", shown)
    assert re.search(r"baseline, shuffled: .*ours is [\d.]+x as fast", shown)


def test_simulation_goes_on_without_a_compiler(script):
    shown = script("simulation.py", "--only", "short", CXX="no-such-compiler")
    assert "no C++ compiler" in shown
    assert re.search(r"10,000 games a word.* games/s$", shown)


def figures(pattern, shown):
    return [float(number.replace(",", "")) for number in re.findall(pattern, shown)]


def test_cuda_host_says_that_it_is_no_gpu_figure(script, words):
    shown = script("cuda_host.py")
    assert shown.startswith("Not a GPU figure")
    assert figures(r"([\d,]+) words", shown) == [len(words)]
    assert min(figures(r"host time, .*: ([\d.]+) s", shown)) > 0


def test_loading_reports_the_growth_of_the_lists_that_it_loaded(script, baseline, words):
    shown = script("loading.py")
    own, many = figures(r"([\d,]+) words loaded", shown)
    assert own == len(words)
    assert figures(r"for ([\d.]+) times the words", shown) == [round(many / own, 1)]


def test_scaling_gives_the_ratio_of_the_rates_that_it_shows(script):
    shown = script("scaling.py")
    before, scaled, after = figures(r"([\d,]+) games/s", shown)
    (ratio,) = figures(r"([\d.]+) of the rate", shown)
    assert ratio == pytest.approx(2 * scaled / (before + after), abs=0.011)


def test_guessers_measures_every_part(script):
    expected = r"x plain Python.*does nothing.*phrases, numba.*it wins [\d.]+%"
    assert re.search(expected, script("guessers.py", "--brief"), re.DOTALL)


def test_advice_counts_the_games_that_hint_wins(tmp_path, monkeypatch, capsys):
    (file := tmp_path / "words.txt").write_text("monday\nsunday\ntuesday\n")
    options = "--words", str(file), "--secrets", "weekdays", "--lives", "2"
    monkeypatch.setattr(sys, "argv", ["advice.py", *options])
    runpy.run_path(FOLDER / "advice.py", run_name="__main__")
    assert capsys.readouterr().out.startswith("weekdays: won 3 of 7")


def test_only_a_random_split_leaks_forms(common, tmp_path, monkeypatch, capsys):
    (file := tmp_path / "words.txt").write_text("\n".join(list(common)[:500]))
    monkeypatch.setattr(sys, "argv", ["splits.py", "--words", str(file), "--secrets", "10"])
    runpy.run_path(FOLDER / "splits.py", run_name="__main__")
    at_random, by_forms = map(int, re.findall(r" (\d+)% ", capsys.readouterr().out))
    assert (at_random > 50, by_forms) == (True, 0)


def test_the_frequent_words_are_rebuilt(shared, tmp_path):
    def build(blocked, allowed):
        (tmp_path / "blocklist.txt").write_text("# a comment\n\n" + "\n".join(blocked))
        (tmp_path / "allowlist.txt").write_text("\n".join(allowed))
        built = tmp_path / "built.txt"
        command = [sys.executable, FOLDER / "frequent_words.py", built, "--curated", tmp_path]
        status = subprocess.run(command, capture_output=True).returncode
        return status, dict(map(str.split, built.read_text().splitlines()))

    lines = (shared / "wordlists" / "frequent-counts.txt").read_text().splitlines()
    published, (status, plain) = dict(map(str.split, lines)), build([], [])
    dropped, added = plain.keys() - published.keys(), published.keys() - plain.keys()
    assert (status, len(dropped), len(added)) == (1, 464, 6)
    assert build(dropped, added) == (0, published)
