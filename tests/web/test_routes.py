"""What the routes answer."""

import mimetypes
import re
import socket
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import httpx
import polars as pl
import pytest
from fastapi.testclient import TestClient
from on_page import arguments_of

import gpu_hangman as gh
from gpu_hangman.api.simulate import run_simulation
from gpu_hangman.web import create_app, limits
from gpu_hangman.web.served import Served


def client_of(words):
    return TestClient(
        create_app(Served(gh.load_words(words), "words.txt", {})), base_url="http://127.0.0.1"
    )


def test_the_figures_are_the_librarys(client, english):
    game = client.get("/api/explain?word=JAZZ").json()
    assert game["mistakes"] == gh.explain(english, "jazz").mistakes
    rounds = client.get("/api/rounds?word=days&seed=4&games=1200").json()
    expected = gh.simulate(english, only="days", games=1200, seed=4)["mean_mistakes"][0]
    assert (len(rounds["averages"]), rounds["mean_mistakes"]) == (1200, expected)
    hardest = client.get("/api/ranking?length=3&strategy=random&familiar=true").json()["rows"]
    exact = gh.simulate(english, length=3, exact=True, secrets="familiar")
    assert [row["word"] for row in hardest] == exact["word"].head(50).to_list()


def test_a_ranking_comes_from_the_play_off(client, english):
    rows = client.get("/api/ranking?strategy=proportional").json()["rows"]
    report = run_simulation(english, strategy="proportional", games=100, top=50)
    assert rows == report.leaders().ranking.rows.to_dicts()
    assert min(row["games"] for row in rows) > 100


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ("rounds?word=jazz&games=5001", "5000"),
        ("rounds?word=jazz&seed=-1", "“Seed” must be greater than or equal to 0."),
        ("explain?word=jazz&game=abc", "“Game” must be a whole number, not “abc”."),
        (f"explain?word={'a' * 200}", "200 characters, and the limit is 64"),
        (f"explain?word={'a' * 65}", "64"),
        (f"explain?word=jazz&added={'a' * 200}", "Added"),
        ("explain?word=jazz" + "&added=a" * 11, "10"),
        ("typical?word=jazz&added=r2d2", "letters only, and '2' is not one"),
        ("explain?word=jazz&strategy=best", "Guesser"),
        ("ranking?length=40", "no words of length 40"),
        ("ranking?length=65", "64"),
        ("evil/start?length=4&lives=0", "Lives"),
        ("evil/resume?pattern=qqqq&lives=4", "No word"),
        ("evil/guess?pattern=_a__&wrong=a&lives=5&letter=b", "in the pattern"),
        ("evil/guess?pattern=_a__&wrong=e&lives=1&letter=b", "over"),
        (f"hint?pattern={'_' * 65}", "64"),
        ("hint?pattern=_*__", "not a pattern"),
        ("hint?pattern=____&lives=65", "Lives"),
    ],
)
def test_requests_past_a_limit_are_refused_with_the_reason(client, request_, message):
    response = client.get(f"/api/{request_}")
    assert response.status_code == 400
    assert message in response.json()["detail"]


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ({"json": {"text": "a" * limits.BODY_BYTES}}, 413, "128 kB"),
        ({"content": iter([b"{}"])}, 411, "Content-Length"),
        ({"json": {"text": " ,\n"}}, 400, "Paste some words"),
        ({"json": {"text": "cat", "tiers": 0}}, 400, "“Tiers” must be"),
        ({"json": {"text": "cat", "win_rate": 0.7}}, 400, "“Win rate” is a percentage"),
        ({"json": {"text": "cat", "by_category": True}}, 400, "Put a heading"),
        ({"json": {"text": ["cat"]}}, 400, "Text"),
        ({"content": "{", "headers": {"content-type": "application/json"}}, 400, "JSON"),
    ],
)
def test_what_is_pasted_is_limited(client, body, status, message):
    response = client.post("/api/grade", **body)
    assert response.status_code == status
    assert message in response.json()["detail"]


def test_slow_work_is_cut_down_or_refused(client, monkeypatch):
    monkeypatch.setattr(limits, "EXPECTED_SECONDS", 0.07)
    monkeypatch.setattr("gpu_hangman.api.grade._SECONDS", 1e-6)
    asked = {"text": "big cat, red hen, jazz", "strategy": "human"}
    rows = client.post("/api/grade", json=asked).json()["rows"]
    assert [row["games"] for row in rows] == [20] * 3
    assert "too slow" in client.get("/api/ranking?strategy=ngram").json()["detail"]


def test_no_request_runs_code_or_reads_a_file(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text("open('ran', 'w').close()")
    (tmp_path / "secrets").write_text("cat\ndog\n")
    for strategy in ("mine.py:policy", "mine:policy", "plan.json", "order:abc"):
        query = {"word": "jazz", "text": "jazz", "strategy": strategy}
        routes = ("explain", "typical", "rounds", "ranking")
        answers = [client.get(f"/api/{route}", params=query) for route in routes]
        for answer in [*answers, client.post("/api/grade", json=query)]:
            assert "The page plays only shuffled" in answer.json()["detail"]
    assert not (tmp_path / "ran").exists()
    for text in ("secrets", "familiar"):
        rows = client.post("/api/grade", json={"text": text}).json()["rows"]
        assert [row["word"] for row in rows] == [text]
    assert '"cat"' not in client.post("/api/grade", json={"text": "./secrets"}).text
    for name in ("secrets", "./children", "-", "enable"):
        refusal = client.post("/api/grade", json={"secrets": name}).json()["detail"]
        assert "only these lists: children, everyday, themes, theme:animals" in refusal
    assert "Paste some" in client.post("/api/grade", json={"text": "-"}).json()["detail"]


def test_a_message_names_the_list_by_its_file_and_a_command_by_its_flags(tmp_path, monkeypatch):
    path = tmp_path / "mots.txt"
    path.write_text("chat\nchien\n")
    words = gh.load_words(path)
    client = TestClient(
        create_app(Served(words, "elsewhere/mots.txt", {})), base_url="http://127.0.0.1"
    )
    for answer in (
        client.get("/api/hint?pattern=___"),
        client.get("/api/hint?pattern=z___"),
        client.get("/api/evil/start?length=9"),
        client.get("/api/ranking?length=9"),
        client.post("/api/grade", json={"text": "chat\nzoo"}),
    ):
        assert "mots.txt" in answer.text
        assert tmp_path.name not in answer.text
    assert words.name == str(path)
    monkeypatch.setattr(limits, "EXPECTED_SECONDS", 0)
    for answer in (
        client.get("/api/worst-case"),
        client.get("/api/ranking"),
        client.post("/api/grade", json={"text": "chat"}),
        client.post("/api/grade", json={"text": "a" * limits.BODY_BYTES}),
    ):
        assert answer.json()["command"].endswith(" --words elsewhere/mots.txt")
        assert "--" not in answer.json().get("detail", "")


def test_offensive_words_are_left_out_unless_named_or_asked_for():
    client = client_of(["jew", "few", "new", "dew"])

    def text(request_):
        return client.get(f"/api/{request_}").text

    for request_ in (
        "explain?word=few",
        "ranking?strategy=alphabetical",
        "hint?pattern=_ew",
        "hint?pattern=_ew&wrong=jfnd",
        "evil/guess?pattern=_ew&wrong=fn&lives=3&letter=d",
    ):
        assert "jew" in text(f"{request_}&show_offensive=true")
        hidden = text(request_)
        assert "jew" not in hidden
        assert '"hidden":1' in hidden
    assert '"hidden":0' in text("explain?word=jew")
    assert "jew" not in client.get("/api/list").json()["examples"]
    graded = client.post("/api/grade", json={"text": "jew, few"}).json()
    assert (len(graded["rows"]), graded["offensive"]) == (2, ["jew"])


def test_a_grading_has_the_librarys_notices_and_says_nothing_twice(client):
    text = "play\nplaying\nWendesday\njew\n1984"
    graded = client.post("/api/grade", json={"text": text, "size": 1}).json()
    assert {row["word"] for row in graded["rows"]} == {"play", "wendesday", "jew"}
    assert (graded["offensive"], len(graded["unplayable"])) == (["jew"], 1)
    assert graded["notes"] == ["Did you mean wednesday for wendesday?"]
    tied = {"text": "cat\nact", "tiers": 2, "size": 1, "told": True, "strategy": "alphabetical"}
    assert "no clear gap" in client.post("/api/grade", json=tied).json()["notes"][0]


def test_with_no_list_advice_is_for_likely_words_unless_the_setter_is_the_cheat(app_of):
    client = TestClient(app_of(), base_url="http://127.0.0.1")

    def likeliest(more=""):
        return client.get(f"/api/hint?pattern=_o_da_&wrong=eis{more}").json()["parts"][0]["likely"]

    assert likeliest()[0] == "monday"
    assert "monday" not in likeliest("&evil=true")
    assert client.get("/api/review?secret=wednesday&guesses=e").json()["notes"] == []
    cheated = client.get("/api/review?secret=zill&guesses=es&lives=18&evil=true").json()
    assert (cheated["turning_point"], cheated["turns"][0]["best_letter"]) == (1, "s")
    assert cheated["command"] == "gpu-hangman review zill es --lives 18 --evil"


def test_the_familiar_words_are_for_english_lists(french):
    assert client_of(french).get("/api/ranking?familiar=true").status_code == 400


@pytest.mark.parametrize(
    ("options", "asked", "knows"),
    [
        ("--language es", {}, "known"),
        ("--language es", {"told": True}, "known"),
        ("--words pets.txt", {"tiers": 2, "lives": 9, "win_rate": 80.5}, "pets.txt"),
        ("--words pets.txt", {"familiar": True, "strategy": "human"}, "familiar"),
    ],
)
def test_a_grading_is_that_of_the_command_it_prints(
    cli, app_of, tmp_path, monkeypatch, options, asked, knows
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pets.txt").write_text("cat\ndog\nrat\nhorse\nguinea pig\n")
    (tmp_path / "FILE").write_text(text := "gato\nGuinea Pig\n")
    client = TestClient(app_of(*options.split()), base_url="http://127.0.0.1")
    graded = client.post("/api/grade", json={"text": text} | asked).json()
    exported = cli(*arguments_of(graded["command"]), "--output", "-").stdout
    assert (graded["knows"], len(graded["rows"])) == (knows, 2)
    assert graded["rows"] == pl.read_csv(exported.encode()).to_dicts()
    on_served = client.post("/api/grade", json={"text": "cat", "familiar": False}).json()
    assert on_served["knows"] == knows.replace("familiar", "pets.txt")


def test_two_bengali_misses_are_not_composed_into_a_third_letter():
    client, signs = client_of(["কম", "কেন", "কাজ", "কোন"]), "\u09c7\u09be"
    game = {"pattern": "__", "wrong": "", "lives": 3}
    for sign in signs:
        game = client.get("/api/evil/guess", params=game | {"letter": sign}).json()
        assert game["letter"] in game["wrong"]  # which is how the page tells a miss
    resumed = client.get("/api/evil/resume", params=game).json()
    assert (set(resumed["wrong"]), resumed["lives_left"]) == (set(signs), 1)


def test_the_examples_from_running_text_are_common_words(monkeypatch):
    monkeypatch.setattr("gpu_hangman.web.served._COMMONEST", 2)
    words = gh.load_words(["casa", "cosa", "zzzz", "caso"])
    words.name = "known"
    assert set(client_of(words).get("/api/list").json()["examples"]) == {"casa", "cosa"}


def test_the_cheat_takes_the_last_life():
    client = client_of(["bat", "cat", "hat", "mat", "dog"])
    spare, last = (
        client.get(f"/api/evil/guess?pattern=___&letter=a&lives={lives}").json() for lives in (2, 1)
    )
    assert (spare["pattern"], last["lives_left"], last["word"]) == ("_a_", 0, "dog")


def test_scripts_have_their_own_media_type_whatever_the_system_says(client, monkeypatch):
    mimetypes.guess_type("main.js")  # reads the system's table
    for suffix in (".js", ".css", ".html"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("main.js")[0] == "text/plain"
    kinds = [client.get(path).headers["content-type"] for path in ("/main.js", "/style.css", "/")]
    assert [kind.split(";")[0] for kind in kinds] == ["text/javascript", "text/css", "text/html"]


def test_only_its_own_page_may_ask(client):
    assert client.get("/api/list", headers={"host": "other.test"}).status_code == 400
    foreign = {"sec-fetch-site": "cross-site"}
    assert client.get("/api/list", headers=foreign).status_code == 403
    assert client.post("/api/grade", json={"text": "cat"}, headers=foreign).status_code == 403
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]


def test_the_command_serves_the_list_and_ends_quietly_in_mid_work(spawn):
    server = spawn("serve", "--words", "common", "--port", 0)
    address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
    about = httpx.get(f"{address}api/list", timeout=60, trust_env=False).json()
    assert (about["words"], about["examples"]) == (41_250, ["jazz", "rock"])
    explained = httpx.get(f"{address}api/explain?word=jazz", timeout=60, trust_env=False).json()
    assert explained["command"].endswith(" --words common")
    with closing(HTTPConnection(urlsplit(address).netloc)) as waiting:
        waiting.request("GET", "/api/ranking?strategy=ngram&length=8")
        assert httpx.get(f"{address}api/list", timeout=60, trust_env=False).is_success
        server.terminate()
        assert "Traceback" not in server.communicate(timeout=60)[1]


def test_a_port_in_use_is_bad_input(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("serve", "--words", "common", "--port", taken.getsockname()[1])
    assert result.exit_code == 2
    assert "--port" in result.stderr
