import importlib.util

import pytest

import gpu_hangman as gh
from gpu_hangman.core.rules import Rules
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.runner import running_average, scores
from gpu_hangman.simulation.selection import choose_secrets
from gpu_hangman.strategies.most_frequent import SHUFFLED


@pytest.fixture
def drawn(cli, tmp_path):
    """Matplotlib's SVG names each piece of text in a comment."""

    def draw(*arguments):
        assert cli(*arguments, "--words", "common", "--plot", tmp_path / "a.svg").exit_code == 0
        return (tmp_path / "a.svg").read_text()

    return draw


def test_the_running_average_passes_through_simulates_means(common):
    job = Job(
        common,
        choose_secrets(common, only="days").selection(),
        Rules(SHUFFLED, seed=2),
        300,
    )
    curve = running_average(scores(job, 0, range(300)))
    for games in (1, 17, 300):
        table = gh.simulate(common, only="days", games=games, seed=2, backend="numba")
        assert curve[games - 1] == table["mean_mistakes"][0]


def test_named_words_get_averages_and_distributions(drawn, common):
    mean = gh.simulate(common, only="jazz", games=500)["mean_mistakes"][0]
    chart = drawn("simulate", "jazz", "rock", "--games", 500)
    for text in ("Running average", "Distribution", f"jazz: {mean:.2f}"):
        assert text in chart
    assert "Running average" not in drawn("simulate", "jazz", "--exact")


def test_a_whole_list_gets_the_hardest_words_and_lengths(drawn, common):
    chart = drawn("simulate")
    for text in ("95% intervals", "Difficulty by length", gh.simulate(common)["word"][0]):
        assert text in chart


def test_worst_case_gets_its_table(drawn, common):
    needed = gh.worst_case(common, length="9-12")["lives_upper"]
    assert drawn("worst-case", "--length", "9-12").count("<!-- L -->") == (needed - 1).sum()


@pytest.mark.parametrize(
    "command",
    [
        "simulate --sort loss_1",
        "compare --strategy shuffled --strategy random",
        "optimal --length 12",
    ],
)
def test_one_life_is_singular(drawn, command):
    assert " with 1 life -->" in drawn(*command.split(), "--lives", 1)


def test_png_and_refusals(tmp_path, monkeypatch):
    gh.simulate(["to", "go"], plot=tmp_path / "a.png")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(gh.InputError, match=r"\.png, \.svg"):
        gh.simulate(["to", "go"], plot=tmp_path / "a.gif")
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(gh.HangmanError, match="needs Matplotlib"):
        gh.simulate(["to", "go"], plot=tmp_path / "a.png")
