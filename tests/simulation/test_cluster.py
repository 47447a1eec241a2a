"""On a real cluster of separate processes, on the loopback address."""

import socket

import pytest
from polars.testing import assert_frame_equal

import gpu_hangman as gh
from gpu_hangman.simulation import cluster


@pytest.fixture(scope="module")
def local_cluster(lacking):
    try:
        from distributed import LocalCluster
    except ImportError:
        lacking("the cluster extra is not installed")
    quiet = {"host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=2, threads_per_worker=1, **quiet) as started:
        yield started


@pytest.mark.parametrize(
    "options", [{"refine": 100}, {"exact": True}, {"strategy": "proportional", "length": 4}]
)
def test_gives_the_table_of_a_single_run(local_cluster, common, options):
    table = gh.simulate(common, scheduler=local_cluster.scheduler_address, **options)
    assert_frame_equal(table, gh.simulate(common, **options), check_exact=True)


@pytest.mark.parametrize("strategy", ["human", "order:zq"])
def test_weights_and_phrases_reach_the_workers(local_cluster, strategy):
    words = gh.load_words(["bill", "fill", "go"], weights={"bill": 1, "fill": 9, "go": 2})
    options = {"strategy": strategy, "secrets": ["bill", "go fill"], "unlisted": "play"}
    table = gh.simulate(words, scheduler=local_cluster.scheduler_address, **options)
    assert_frame_equal(table, gh.simulate(words, **options), check_exact=True)


def test_survives_a_worker_killed_mid_run(local_cluster, common):
    import psutil  # which comes with Dask; Windows has no SIGKILL

    victims = [psutil.Process(local_cluster.workers[0].pid)]

    def kill_once(done, total):
        if victims and 0.1 < done / total < 0.9:
            victims.pop().kill()

    address = local_cluster.scheduler_address
    table = gh.simulate(common, games=3000, scheduler=address, progress=kill_once)
    assert not victims
    assert_frame_equal(table, gh.simulate(common, games=3000), check_exact=True)


def test_a_worker_of_another_version_is_refused(local_cluster, monkeypatch):
    monkeypatch.setattr(cluster, "__version__", "99")
    with pytest.raises(gh.HangmanError, match="the client has 99"):
        gh.simulate(["to", "go"], scheduler=local_cluster.scheduler_address)


def test_an_address_where_nothing_answers_is_bad_input(local_cluster, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        with pytest.raises(gh.InputError, match="No Dask scheduler answers"):
            gh.simulate(["to", "go"], scheduler=f"tcp://127.0.0.1:{held.getsockname()[1]}")
