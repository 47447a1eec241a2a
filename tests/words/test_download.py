"""Downloads, from a server on the loopback interface only."""

import hashlib
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import gpu_hangman as gh
from gpu_hangman.words.bundled import CACHE_VARIABLE, PUBLISHED, Published

CONTENT = b"jazz\nrock\n"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return tmp_path / "cache"


@pytest.fixture
def publish(monkeypatch):
    def at(address):
        sha256 = hashlib.sha256(CONTENT).hexdigest()
        monkeypatch.setitem(PUBLISHED, "enable", Published("enable1.txt", address, sha256))

    return at


@pytest.fixture
def server():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            served.requests.append(self.path)
            body = b"junk\n" if self.path == "/altered" else CONTENT
            self.send_response({"/down": 503, "/gone": 404}.get(self.path, 200))
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[:3] if self.path == "/cut" else body)

        def handle(self):
            if self.request.recv(3, socket.MSG_PEEK) == b"GET":
                super().handle()
            else:  # a TLS greeting, answered in the clear
                self.request.recv(2**16)
                self.wfile.write(b"HTTP/1.0 400 Bad Request\r\n\r\n")

        def log_message(self, *arguments):
            """Keep the test's output quiet."""

    with HTTPServer(("127.0.0.1", 0), Handler) as served:
        served.requests, served.address = [], f"http://127.0.0.1:{served.server_port}"
        threading.Thread(target=served.serve_forever, args=[0.01]).start()
        yield served
        served.shutdown()


@pytest.fixture
def offline(publish):
    with socket.socket() as unanswered:  # bound, so no one else has the port, but not listening
        unanswered.bind(("127.0.0.1", 0))
        publish(f"http://127.0.0.1:{unanswered.getsockname()[1]}/good")
        yield


def test_downloads_once_and_again_if_the_copy_is_altered(server, publish, cache):
    publish(server.address + "/good")
    assert list(gh.load_words("enable")) == list(gh.load_words("enable")) == ["jazz", "rock"]
    assert server.requests == ["/good"]
    (cache / "enable1.txt").write_text("jazz\n")
    assert len(gh.load_words("enable")) == 2
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/altered", "SHA256 hash .* does not match"),
        ("/gone", "404 .*Not Found"),
        ("/down", "503 .*Service Unavailable"),
        ("/cut", "IncompleteRead"),
    ],
)
def test_a_bad_download_gives_its_cause_and_is_not_kept(server, publish, cache, path, cause):
    publish(server.address + path)
    with pytest.raises(gh.HangmanError, match=cause):
        gh.load_words("enable")
    assert not list(cache.iterdir())


def test_a_tls_failure_is_called_one(server, publish):
    publish(server.address.replace("http:", "https:") + "/good")
    with pytest.raises(gh.HangmanError, match=r"SSLError"):
        gh.load_words("enable")


def test_offline_the_error_says_where_to_put_the_file(offline, cache, cli):
    result = cli("words", "enable")
    assert result.exit_code == 1
    assert "refused" in result.stderr
    assert f"save it as {cache / 'enable1.txt'}" in result.stderr
    assert PUBLISHED["enable"].address in result.stderr
    (cache / "enable1.txt").write_bytes(CONTENT)
    assert cli("words", "enable", "--list").stdout == "jazz\nrock\n"


def test_a_cache_that_cannot_be_made(offline, cache):
    cache.write_text("a file is in the way")
    with pytest.raises(gh.HangmanError, match=CACHE_VARIABLE):
        gh.load_words("enable")


@pytest.mark.parametrize("name", PUBLISHED)
def test_the_hashes_are_those_of_the_published_files(shared, name):
    content = (shared / "wordlists" / PUBLISHED[name].file_name).read_bytes()
    assert hashlib.sha256(content).hexdigest() == PUBLISHED[name].sha256
