"""Work stops when its client leaves or its time is up, and only so much goes on at once."""

import json
import threading
from contextlib import closing
from http.client import HTTPConnection
from queue import Queue
from urllib.parse import urlsplit

import pytest

from gpu_hangman.errors import Cancelled
from gpu_hangman.games import play
from gpu_hangman.web import grade, limits, playing, tables, watching

PATIENCE = 120  # seconds


def send(address, path, body=None):
    connection = HTTPConnection(urlsplit(address).netloc, timeout=PATIENCE)
    headers = {"Content-Type": "application/json"}
    connection.request(
        "POST" if body else "GET", f"/api/{path}", body and json.dumps(body), headers
    )
    return connection


def status(connection):
    with closing(connection):
        return connection.getresponse().status


@pytest.mark.parametrize(
    ("owner", "name", "path", "body"),
    [
        (watching, "scores", "rounds?word=zzzz&unlisted=play&games=5000&strategy=human", None),
        (watching, "simulate", "typical?word=zzzz&unlisted=play", None),
        (tables, "run_simulation", "ranking", None),
        (tables, "worst_case", "worst-case", None),
        (playing, "evil_round", "evil/start?length=4", None),
        (play.Round, "guess", "evil/guess?pattern=____&lives=9&letter=e", None),
        (playing, "advise", "hint?pattern=____&lives=9", None),
        (playing, "review_game", "review?secret=zzzz&guesses=e&lives=9", None),
        (grade, "run_grading", "grade", {"text": "big cat"}),
    ],
)
def test_the_librarys_own_work_stops(serve, tangled, monkeypatch, owner, name, path, body):
    """The real function is called over and over, so that nothing but its own check can end it."""
    events, work, give_up = Queue(), getattr(owner, name), threading.Event()

    def endless(*arguments, **options):
        events.put("begun")
        while not give_up.is_set():
            try:
                work(*arguments, **options)
            except Cancelled:
                events.put("stopped")
                raise

    monkeypatch.setattr(owner, name, endless)
    try:
        with closing(send(serve(tangled), path, body)):
            assert events.get(timeout=PATIENCE) == "begun"
        assert events.get(timeout=PATIENCE) == "stopped"
    finally:
        give_up.set()


@pytest.fixture
def held_rounds(monkeypatch):
    """`rounds` of `rock` goes on until it is stopped. Each that begins is put in the queue."""
    begun, scores = Queue(), watching.scores

    def held(job, slot, numbers, stop):
        if job.selection.names[0] == "rock":
            begun.put(stop)
            while True:
                stop.check()
                threading.Event().wait(0.01)
        return scores(job, slot, numbers, stop)

    monkeypatch.setattr(watching, "scores", held)
    return begun


def test_a_crowd_queues_and_leaves_no_work_behind(serve, english, held_rounds):
    address = serve(english)
    working = [send(address, "rounds?word=rock") for _ in range(2)]
    stops = [held_rounds.get(timeout=PATIENCE) for _ in working]
    crowd = [send(address, "rounds?word=rock") for _ in range(43)]
    assert status(send(address, "hint?pattern=_ills")) == 200  # another queue
    assert status(send(address, "rounds?word=jazz")) == 429
    assert held_rounds.empty()
    for connection in crowd:
        connection.close()
    assert status(send(address, "hint?pattern=_ills")) == 200
    patient = send(address, "rounds?word=jazz")
    for connection in working:
        connection.close()
    assert status(patient) == 200
    assert all(stop.flag[0] for stop in stops)
    assert held_rounds.empty()


def test_work_is_stopped_when_its_time_is_up(client, held_rounds, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", 0.05)
    response = client.get("/api/rounds?word=rock")
    assert response.status_code == 503
    assert "stopped after 0.05 seconds" in response.json()["detail"]
