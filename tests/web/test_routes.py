import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient

import gpu_hangman as gh
from gpu_hangman.web.app import MAX_SLOW_REQUESTS, create_app
from gpu_hangman.web.rankings import Rankings


@pytest.fixture(scope="module")
def client(common):
    with TestClient(create_app(common), base_url="http://127.0.0.1") as opened:
        yield opened


def test_the_figures_are_the_librarys(client, common):
    assert (
        client.get("/api/explain?word=JAZZ").json()["mistakes"]
        == gh.explain(common, "jazz").mistakes
    )
    rounds = client.get("/api/rounds?word=days&seed=4").json()
    expected = gh.simulate(common, only="days", games=500, seed=4)["mean_mistakes"][0]
    assert (len(rounds["averages"]), rounds["mean_mistakes"]) == (500, expected)
    hardest = client.get("/api/hardest?length=4&strategy=random&common=true").json()
    exact = gh.simulate(common, length=4, exact=True)
    assert [row["word"] for row in hardest] == exact["word"].head(50).to_list()


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ("rounds?word=jazz&games=5001", "5000"),
        ("rounds?word=jazz&seed=-1", "seed"),
        (f"explain?word={'a' * 129}", "128"),
        ("explain?word=jazz&strategy=best", "strategy"),
        ("hardest?length=40", "no words of length 40"),
        ("hardest?length=65", "64"),
        ("evil/start?length=4&lives=0", "lives"),
        ("evil/guess?pattern=_a__&wrong=a&lives=5&letter=b", "in the pattern"),
        ("evil/guess?pattern=_a__&wrong=e&lives=1&letter=b", "over"),
    ],
)
def test_requests_past_a_limit_are_refused_with_the_reason(client, request_, message):
    response = client.get(f"/api/{request_}")
    assert response.status_code == 400
    assert message in response.json()["detail"]


def test_only_its_own_page_may_ask(client):
    assert client.get("/api/list", headers={"host": "other.test"}).status_code == 400
    assert client.get("/api/list", headers={"sec-fetch-site": "cross-site"}).status_code == 403


def test_slow_requests_are_limited_and_block_nothing(client, monkeypatch):
    begun, finish = threading.Semaphore(0), threading.Event()

    def slow(*_):
        begun.release()
        finish.wait(30)
        return []

    monkeypatch.setattr(Rankings, "hardest", slow)
    with ThreadPoolExecutor(MAX_SLOW_REQUESTS) as pool:
        waiting = [pool.submit(client.get, "/api/hardest") for _ in range(MAX_SLOW_REQUESTS)]
        assert all(begun.acquire(timeout=30) for _ in waiting)
        statuses = [
            client.get(p).status_code for p in ("/", "/api/explain?word=jazz", "/api/hardest")
        ]
        finish.set()
    assert statuses == [200, 200, 429]
    assert client.get("/api/hardest").status_code == 200


def test_a_port_in_use_is_bad_input(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("serve", "--words", "common", "--port", taken.getsockname()[1])
    assert result.exit_code == 2
    assert "--port" in result.stderr
