import errno
import os
import signal
import time

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import gpu_hangman as gh
from gpu_hangman.simulation import checkpoint
from gpu_hangman.strategies import human


@pytest.fixture
def resume(common, tmp_path):
    """Run into the checkpoint, check the result against an unbroken run, and give the summary."""

    def run(**options):
        options, summaries = {"games": 300, "length": "3-5"} | options, []
        table = gh.simulate(common, checkpoint=tmp_path, on_summary=summaries.append, **options)
        assert_frame_equal(table, gh.simulate(common, **options), check_exact=True)
        return summaries[0]

    return run


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("options", [{}, {"exact": True}])
def test_a_finished_run_plays_nothing_again(resume, options):
    first, second = resume(threads=1, **options), resume(threads=3, lives=[2], **options)
    assert (second.games_played, second.games_resumed) == (0, first.games_played)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_resumes_after_a_signal(spawn, common, tmp_path, stop, status):
    folder, output = tmp_path / "saved", tmp_path / "out.parquet"
    command = ["simulate", "--words", "common", "--games", 2000, "--threads", 1]
    command += ["--checkpoint", folder, "--output", output]
    process = spawn(*command)
    while len(list(folder.glob("*.piece"))) < 3:
        assert process.poll() is None
        time.sleep(0.01)
    process.send_signal(signal.Signals[stop])
    assert "Traceback" not in process.communicate()[1]
    assert (process.returncode, output.exists()) == (status, False)

    assert "Resuming" in spawn(*command).communicate()[1]
    assert_frame_equal(pl.read_parquet(output), gh.simulate(common, games=2000), check_exact=True)


def test_resumes_after_a_full_disk(resume, monkeypatch, tmp_path):
    def fsync(descriptor):
        if len(list(tmp_path.glob("*.piece"))) == 2:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        with pytest.raises(gh.HangmanError, match="No space left"):
            resume()
    assert len(contents(tmp_path)) == 3
    assert resume().games_resumed > 0


def test_damaged_pieces_are_played_again(resume, tmp_path, caplog):
    resume(length="3-8")
    intact = contents(tmp_path)
    emptied, cut, flipped, swapped, other, *_ = sorted(tmp_path.glob("*.piece"))
    emptied.write_bytes(b"")
    cut.write_bytes(intact[cut.name][:-1])
    flipped.write_bytes(intact[flipped.name][:50] + b"?" + intact[flipped.name][51:])
    swapped.write_bytes(intact[other.name])
    resume(length="3-8")
    assert caplog.text.count("is damaged") == 4
    assert resume(length="3-8").games_played == 0
    assert caplog.text.count("is damaged") == 4


def test_another_runs_folder_is_refused_by_name_and_left_alone(resume, tmp_path, monkeypatch):
    resume()
    before = contents(tmp_path)
    for change, message in [
        ({"seed": 1}, "seed 0, not 1"),
        ({"games": 301}, "games 300, not 301"),
        ({"strategy": "random"}, "strategy shuffled, not random"),
        ({"length": 3}, "other secrets"),
    ]:
        with pytest.raises(gh.InputError, match=message):
            resume(**change)
    with pytest.raises(gh.InputError, match="another word list"):
        gh.simulate(["jazz"], games=300, checkpoint=tmp_path)
    monkeypatch.setattr(checkpoint, "CHECKPOINT_VERSION", 0)
    with pytest.raises(gh.InputError, match="newer format"):
        resume()
    assert contents(tmp_path) == before


def test_what_changes_no_game_is_not_refused(resume, monkeypatch):
    first = resume(strategy="random")
    monkeypatch.setattr(checkpoint, "__version__", "99")
    second = resume(strategy="random", refine=7, backend="numpy")
    assert second.games_resumed == first.games_played > 1000 * second.games_played > 0


def test_a_seed_means_nothing_without_luck(resume):
    resume(strategy="alphabetical")
    assert resume(strategy="alphabetical", seed=5).games_played == 0


def test_a_folder_of_other_files_is_refused(resume, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(gh.InputError, match="not empty"):
        resume()
    assert contents(tmp_path) == {"thesis.txt": b"mine"}


@pytest.mark.parametrize("name", ["human", "person"])
def test_a_refit_never_mixes_its_games_with_the_old_ones(name, tmp_path, monkeypatch):
    def play(**options):
        gh.simulate(["bill", "jazz"], strategy=name, backend="numpy", **options)

    play(checkpoint=tmp_path / "run")
    play(shard="1/2", output=tmp_path / "1.parquet")
    numbers, old = human.fitted(name) | {"leftmost": 0.5}, getattr(human, name.upper())
    monkeypatch.setattr(human, "fitted", lambda name: numbers)
    monkeypatch.setattr(human, "tables", human.tables.__wrapped__)  # keep it out of the cache
    monkeypatch.setattr(human, name.upper(), human._strategy(name, old.summary, old.cost))
    with pytest.raises(gh.InputError, match="other fitted numbers"):
        play(checkpoint=tmp_path / "run")
    play(shard="2/2", output=tmp_path / "2.parquet")
    with pytest.raises(gh.InputError, match="other fitted numbers"):
        gh.merge(sorted(tmp_path.glob("*.parquet")))
