import hashlib
import random
import runpy
import subprocess
import sys

import numpy as np
import polars as pl
import pytest

import gpu_hangman as gh
from cpu_fallback.lockstep import LockstepScorer
from gpu_hangman.core.candidates import States

WORDS = ["bill", "fill", "hill", "jazz", "star", "wars", "to", "go"]
SECRETS = {"secrets": [*WORDS, "gill", "star wars"], "unlisted": "play"}


def most_frequent(seen):
    return seen.letter_counts


def at_random(seen):
    return seen.random(len(seen.alphabet)) + seen.random()[:, None] * seen.letter_counts


def test_a_policy_can_be_a_built_in_strategy(common):
    options = {"length": "3-4", "games": 1}
    table = gh.simulate(common, strategy=most_frequent, **options)
    assert table.equals(gh.simulate(common, strategy="alphabetical", **options))


def test_what_a_policy_sees():
    shown = []

    def spy(seen):
        counts = {c: n for c, n in zip(seen.alphabet, seen.letter_counts[0], strict=True) if n}
        shown.append(
            (
                seen.pattern[0].tolist(),
                seen.guessed[0].sum(),
                seen.mistakes[0],
                seen.candidates[0],
                counts,
            )
        )
        seen.guessed[:], seen.mistakes[:] = False, 99  # its own copies
        return [[{"b": 3, "o": 2}.get(c, -np.inf) for c in seen.alphabet]]

    words = gh.load_words(["ab", "go", "to"], weights={"ab": 1, "go": 2, "to": 5})
    game = gh.explain(words, "go-to", strategy=spy)
    assert ("".join(turn.guess for turn in game.turns), game.strategy) == ("boagt", "spy")
    assert shown[0] == ([-1, -1, -2, -1, -1], 0, 0, 16, {"a": 2, "b": 2, "g": 4, "o": 14, "t": 10})
    assert shown[2] == ([-1, 3, -2, -1, 3], 2, 1, 14, {"g": 4, "t": 10})


def test_candidates_are_worked_out_only_when_asked_for(monkeypatch):
    def late(seen):
        return seen.letter_counts if seen.guessed[0].sum() >= 3 else np.zeros(seen.guessed.shape)

    def always(seen):
        return seen.letter_counts * (seen.guessed[0].sum() >= 3)

    assert gh.simulate(WORDS, strategy=late, **SECRETS).equals(
        gh.simulate(WORDS, strategy=always, **SECRETS)
    )
    monkeypatch.setattr(States, "after", lambda *_: pytest.fail("candidates were masked"))
    table = gh.simulate(WORDS, strategy=lambda seen: seen.guessed * 0, games=1, **SECRETS)
    assert table.equals(gh.simulate(WORDS, strategy="order:", **SECRETS))


def test_random_numbers_follow_the_seed_and_not_the_batch(monkeypatch):
    table = gh.simulate(WORDS, strategy=at_random, **SECRETS)
    assert table["std_mistakes"].min() > 0
    assert not gh.simulate(WORDS, strategy=at_random, seed=1, **SECRETS).equals(table)
    monkeypatch.setattr(LockstepScorer, "batch_games", 3)
    monkeypatch.setattr(LockstepScorer, "batch_candidates", 2)
    assert gh.simulate(WORDS, strategy=at_random, **SECRETS).equals(table)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return seen.mistakes", "returned the shape"),
        ("return seen.guessed * float('nan')", "returned NaN"),
        ("seen.guessed", "did not return scores (None)"),
        ("return [['a'] * 26] * len(seen)", "did not return scores"),
        ("return [[1], [1, 2]]", "did not return scores"),
        ("return {}['oops']", "line 2, in policy"),
        ("raise SystemExit(0)", "SystemExit"),
        ("return (", "SyntaxError"),
    ],
)
def test_a_faulty_policy_is_named_with_its_own_traceback(cli, tmp_path, body, message):
    (file := tmp_path / "mine.py").write_text(f"def policy(seen):\n    {body}\n")
    result = cli("simulate", "jazz", "--words", "common", "--strategy", f"{file}:policy")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "mine.py:policy" in result.stderr
    assert message in result.stderr
    assert "gpu_hangman" not in result.stderr


def test_what_a_policy_prints_stays_out_of_the_table(cli, tmp_path):
    (file := tmp_path / "loud.py").write_text(
        "import sys\nprint('loading')\nkept = sys.stdout\n"
        "def policy(seen):\n    print('thinking')\n    kept.write('logging')\n"
        "    return seen.letter_counts\n"
    )
    for command in ["simulate", "jazz"], ["compare", "--sample", 3]:
        options = "--words", "common", "--games", 1, "--output", "-"
        result = cli(*command, *options, "--strategy", f"{file}:policy")
        assert pl.read_csv(result.stdout_bytes)["games"].len() == 1
        assert all(word in result.stderr for word in ("loading", "thinking", "logging"))


def test_the_library_leaves_what_a_policy_prints_alone(capsys):
    def policy(seen):
        print("thinking")
        return seen.letter_counts

    gh.simulate(WORDS, only="go", strategy=policy, games=1)
    assert [set(text.split()) for text in capsys.readouterr()] == [{"thinking"}, set()]


@pytest.mark.parametrize("already_there", [False, True])
@pytest.mark.parametrize("is_file", [False, True])
def test_a_policy_imports_its_neighbours_and_sys_path_is_unchanged(
    tmp_path, monkeypatch, is_file, already_there
):
    name = f"policy_{is_file}_{already_there}"  # Python remembers the modules of the other cases
    (tmp_path / f"{name}_early.py").write_text("")
    (tmp_path / f"{name}_late.py").write_text("")
    (tmp_path / f"{name}_broken.py").write_text("1 / 0")
    (tmp_path / f"{name}.py").write_text(
        f"import {name}_early\n"
        f"def policy(seen):\n    import {name}_late\n    return seen.letter_counts\n"
        "def faulty(seen):\n    1 / 0\n"
    )
    if already_there:
        monkeypatch.syspath_prepend(tmp_path)
    if not is_file:
        monkeypatch.chdir(tmp_path)
    where = f"{tmp_path}/{{}}.py" if is_file else "{}"
    before = list(sys.path)

    table = gh.simulate(WORDS, strategy=f"{where.format(name)}:policy", games=1)
    assert table.equals(gh.simulate(WORDS, strategy="alphabetical"))
    assert sys.path == before
    for failing in f"{where.format(name)}:faulty", f"{where.format(name + '_broken')}:policy":
        with pytest.raises(gh.InputError, match="ZeroDivisionError"):
            gh.simulate(WORDS, only="go", strategy=failing, games=1)
        assert sys.path == before


def test_a_message_names_a_keyword_in_the_library_and_a_flag_in_the_command(cli):
    with pytest.raises(gh.InputError, match=r"as in `strategy='mine\.py:policy'`"):
        gh.simulate(WORDS, strategy="mine.py")
    result = cli("simulate", "jazz", "--words", "common", "--strategy", "mine.py")
    assert "as in --strategy mine.py:policy" in result.stderr


def test_no_built_in_record_loads_numba():
    script = (
        "import sys; from gpu_hangman.strategies.registry import every_built_in; "
        "print(len(every_built_in()) > 0, 'numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"True", b"False"]


def test_a_policy_is_found_in_a_file_or_a_module(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "its_helper.py").write_text("def counts(seen):\n    return seen.letter_counts\n")
    (tmp_path / "mine.py").write_text("from its_helper import counts as policy\n")
    expected = gh.simulate(WORDS, strategy="alphabetical")
    for name in ("mine.py:policy", "its_helper:counts"):
        assert gh.simulate(WORDS, strategy=name, games=1, output="a.parquet", plot="a.svg").equals(
            expected
        )
        assert name in pl.read_parquet_metadata("a.parquet")["gpu_hangman"]
        assert name in (tmp_path / "a.svg").read_text()
    for name, message in [
        ("mine.py", "mine.py:policy"),
        ("mine.py:other", "no function 'other'"),
        ("yours.py:policy", "no file yours.py"),
        ("no_such_module:policy", "no module no_such_module"),
        ("order:e4", "letters only"),
    ]:
        with pytest.raises(gh.InputError, match=message):
            gh.simulate(WORDS, strategy=name)


@pytest.mark.parametrize("option", ["checkpoint", "shard", "scheduler"])
def test_stored_and_spread_runs_refuse_a_policy_by_name(tmp_path, option):
    value = {"checkpoint": tmp_path / "saved", "shard": "1/2", "scheduler": "tcp://127.0.0.1:1"}
    with pytest.raises(gh.InputError, match=f"`{option}` .* policy most_frequent"):
        gh.simulate(
            WORDS, strategy=most_frequent, output=tmp_path / "a.parquet", **{option: value[option]}
        )
    assert not list(tmp_path.iterdir())


def test_ngram_wins_on_words_that_it_has_not_seen(moby):
    held_out = {word for word in moby if hashlib.sha256(word.encode()).digest()[0] < 90}
    known = [word for word in moby if word not in held_out]
    assert (len(known), len(held_out)) == (227_230, 123_845)
    secrets = random.Random(0).sample(sorted(held_out), 600)
    table = gh.compare(known, ["ngram", "alphabetical"], secrets=secrets)
    assert table["win_6"][0] > 0.72
    assert table.select("best", "wins_differ").rows() == [(True, False), (False, True)]


def test_ngrams_chances_are_those_of_every_completion():
    from gpu_hangman.strategies.ngram import hit_chances, train

    model = train(["abca", "abba", "cab", "dab", "cad", "baccad"], "abcd")
    np.testing.assert_allclose(model.chance.sum(axis=1), 1, rtol=1e-5)
    totals, everything = np.zeros(4), 0
    for x, y, z in np.ndindex(3, 3, 3):
        state, chance = model.start, 1.0
        for symbol in (x + 1, 0, y + 1, z + 1, 4):
            chance, state = chance * model.chance[state, symbol], model.following[state, symbol]
        totals[list({x + 1, y + 1, z + 1})] += chance
        everything += chance
    found, guessed = np.zeros((1, 4)), np.array([[True, False, False, False]])
    hit_chances(model, np.array([[-1, 0, -1, -1]]), guessed, 400, found)
    np.testing.assert_allclose(found[0, 1:], totals[1:] / everything, rtol=1e-4)


@pytest.mark.parametrize(
    ("name", "last"), [("entropy", "ngram"), ("environment", "best letters: e")]
)
def test_the_examples_run(request, capsys, name, last):
    # multiprocessing keeps this __main__, and `inspect` fails on a module whose file is a Path.
    runpy.run_path(str(request.config.rootpath / "examples" / f"{name}.py"), run_name="__main__")
    assert last in capsys.readouterr().out
