"""`gh.worst_case`: published values, limits, and what it refuses."""

import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest

import gpu_hangman as gh
from gpu_hangman.minimax import proofs, search
from gpu_hangman.minimax.bounds import mark, mark_grid
from gpu_hangman.minimax.checker import check_proof
from gpu_hangman.minimax.word_sets import new_word_index
from minimax_oracle import flat, intractable_words, lives_needed, small_list

ROOT = Path(__file__).resolve().parents[2]


def expected(shared, column):
    table = pl.read_csv(shared / "expected" / "worst-case.tsv", separator="\t", null_values="-")
    return dict(table.select("length", column).drop_nulls().rows())


def documented(name):
    """A row of the manual's results, as a set of (length, lives)."""
    lines = (ROOT / "docs" / "worst-case.md").read_text(encoding="utf-8").splitlines()
    rows = {words[0]: words[1:] for words in map(str.split, lines) if words}
    return set(zip(map(int, rows["Length"]), map(int, rows[name]), strict=True))


def solve_and_check(words, folder):
    table = gh.worst_case(words, proofs=folder)
    lives = dict(table.select("length", "lives_lower").rows())
    assert table["lives_upper"].equals(table["lives_lower"])
    texts = (file.read_text(encoding="utf-8") for file in folder.iterdir())
    assert dict(check_proof(text, words.of_length) for text in texts) == lives
    return lives


def test_moby_is_solved_and_proved(moby, shared, tmp_path):
    lives = solve_and_check(moby, tmp_path)
    assert lives == expected(shared, "moby_lives")
    assert documented("Moby") < lives.items()


def test_enable_is_solved_and_proved(enable, shared, tmp_path):
    lives = solve_and_check(enable, tmp_path)
    assert lives == expected(shared, "enable_lives")
    assert documented("ENABLE") < lives.items()


def test_the_bundled_list_is_solved_and_proved(tmp_path):
    assert documented("scowl") < solve_and_check(gh.load_words(), tmp_path).items()


def test_always_no_on_moby(moby, shared):
    lives = dict(gh.worst_case(moby, method="always-no").select("length", "lives_lower").rows())
    assert lives == expected(shared, "moby_always_no_lives")


def test_a_family_is_shown_only_where_it_is_the_whole_reason(moby):
    assert gh.worst_case(moby, length="4,10")["family"].to_list() == [".ill", None]


def test_columns_and_thread_counts():
    by_length = small_list(1)
    table = gh.worst_case(flat(by_length), threads=1)
    assert table.columns == ["length", "words", "lives_lower", "lives_upper", "family"]
    assert table.drop("family").rows() == [
        (length, len(listed), lives_needed(listed), lives_needed(listed))
        for length, listed in by_length.items()
    ]
    assert table.equals(gh.worst_case(flat(by_length), threads=5))


def test_one_game_is_decided_at_any_number_of_lives():
    for seed in range(10):
        by_length = small_list(seed)
        for lives in range(1, 9):
            table = gh.worst_case(flat(by_length), lives=lives, threads=1)
            for length, _, lower, upper, _ in table.rows():
                needed = lives_needed(by_length[length])
                assert lower <= needed <= upper
                assert mark(lives, lower, upper) == ("W" if lives >= needed else "L")


def test_a_timeout_leaves_bounds_and_no_proof(tmp_path, caplog):
    table = gh.worst_case(intractable_words(), length=3, timeout=0.3, proofs=tmp_path)
    assert 1 <= table["lives_lower"][0] < table["lives_upper"][0] <= 64
    assert table["family"][0] is None
    assert "Time ran out" in caplog.text
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("method", ["search", "always-no"])
def test_hard_lengths_do_not_starve_an_easy_one_and_ctrl_c_keeps_the_bounds(method):
    def interrupt_once_one_is_done(done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stop:
        gh.worst_case(
            intractable_words(), method=method, threads=1, progress=interrupt_once_one_is_done
        )
    grid = mark_grid(stop.value.table, 64)
    assert grid[3].startswith("LLLLL")
    assert "?" in grid[3]
    assert grid[5].startswith("LLW" if method == "search" else "?")
    if method == "search":
        assert "WW" in grid[4]


def test_a_proof_too_large_for_memory_is_reported_and_the_answer_kept(
    tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(search, "LOG_BYTES", 1)
    table = gh.worst_case(length=8, proofs=tmp_path)
    assert table["lives_lower"][0] == table["lives_upper"][0]
    assert "ran out for its proof" in caplog.text
    assert not list(tmp_path.iterdir())


def test_a_stopped_proof_is_not_returned():
    words = gh.load_words(["bat", "cat", "dog", "god"])
    solver = search.Solver(new_word_index(words.board(3)))
    assert proofs.build_proof(words, 3, solver, 2, lambda: True) is None


def test_the_grid_marks_gaps_and_undecided_cells():
    table = pl.DataFrame({"length": [2, 4, 5], "lives_lower": 2, "lives_upper": [2, 4, None]})
    assert mark_grid(table) == {2: "LWWW", 3: "----", 4: "L??W", 5: "L???"}
    assert list(mark_grid(table, with_words=[2, 3, 4, 5])) == [2, 4, 5]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"method": "guess"}, "`method` must be one of"),
        ({"lives": 0}, "lives"),
        ({"lives": 2.5}, "lives"),
        ({"threads": 0}, "threads"),
        ({"timeout": 0}, "timeout"),
        ({"timeout": float("nan")}, "timeout"),
        ({"length": 9}, "no words of length 9"),
        ({"method": "always-no", "proofs": "unused"}, "writes proofs"),
        ({"proofs": __file__}, "Cannot make the folder"),
    ],
)
def test_bad_options_are_refused(options, reason):
    with pytest.raises(gh.InputError, match=reason):
        gh.worst_case(["cat", "hat"], **options)


def test_worst_case_is_the_function_whatever_was_imported_first():
    script = (
        "import gpu_hangman.minimax.moves, gpu_hangman.cli.solvers, gpu_hangman as gh\n"
        "print(gh.worst_case(['cat', 'hat'])['lives_upper'][0])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip() == b"2"
