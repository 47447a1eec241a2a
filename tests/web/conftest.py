"""Small lists, a real server for each, and headless browsers."""

import random
import shutil
import socket
import threading
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import product

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect, sync_playwright

import gpu_hangman as gh
from gpu_hangman.web import Server, create_app
from gpu_hangman.web.served import Served

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
PATIENCE = 90_000  # milliseconds; the first requests may have to compile
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def english():
    """With an offensive word, words that are not familiar ones, and a wide worst-case table."""
    short = [word for word in gh.load_words("familiar") if len(word) in (3, 4)]
    family = [f"{letter}ill" for letter in "abcdefghjkmnopqrstuvwxyz"]
    long = ["deinstitutionalisations", "reinstitutionalisations"]
    return gh.load_words([*short, *family, *long, "hos", "zax", "wills", "bills", "hills", "fills"])


@pytest.fixture(scope="session")
def french():
    return gh.load_words(["jazz", "rock", "élève", "école", "forêt", "fenêtre", "cœur", "naïve"])


@pytest.fixture(scope="session")
def hebrew():
    return gh.load_words(["שלום", "חלום", "כלום", "ילדה", "ספר", "מים"])


@pytest.fixture(scope="session")
def tangled():
    """No search of this list ends soon."""
    every = ["".join(letters) for letters in product("abcdefghijklmnopqrstuvwxyz", repeat=4)]
    return gh.load_words(random.Random(0).sample(every, 6000))


@pytest.fixture(scope="module")
def client(english):
    with TestClient(
        create_app(Served(english, "words.txt", {})), base_url="http://127.0.0.1"
    ) as opened:
        yield opened


@pytest.fixture
def app_of(cli, monkeypatch):
    """The application that `gpu-hangman serve` makes of these options."""

    def made(*options):
        apps = []
        monkeypatch.setattr(Server, "run", lambda server, _: apps.append(server.config.app))
        assert cli("serve", "--port", 0, *options).exit_code == 0
        monkeypatch.delattr(Server, "run")
        return apps[0]

    return made


@contextmanager
def _running(served):
    server = Server(create_app(served))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        thread.start()
        yield address
        server.should_exit = True
        thread.join(10)


@pytest.fixture(scope="module")
def serve():
    """A list's address. Its server runs in this process, so that a test can look into it."""
    with ExitStack() as servers:

        @cache
        def address(words, source="words.txt", **list_options):
            return servers.enter_context(_running(Served(words, source, list_options)))

        yield address


@pytest.fixture(scope="module")
def browser(lacking):
    """Playwright keeps an event loop running on this thread, which other tests must not meet."""
    names = "chromium-headless-shell", "chromium", "chromium-browser"  # the first is the quickest
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        lacking("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=QUIET)


@pytest.fixture
def firefox(lacking, tmp_path):
    """It saves downloads in `tmp_path`, and prints to printed.pdf there.

    Playwright drives only a Firefox of its own making, so this uses Mozilla's driver.
    """
    from marionette_driver.marionette import Marionette

    found = shutil.which("firefox-esr") or shutil.which("firefox")
    if not found:
        lacking("firefox is not on PATH")
    preferences = {
        "browser.download.folderList": 2,  # which means the next
        "browser.download.dir": str(tmp_path),
        "print.always_print_silent": True,
        "print_printer": "Mozilla Save to PDF",
        "print.printer_Mozilla_Save_to_PDF.print_to_file": True,
        "print.printer_Mozilla_Save_to_PDF.print_to_filename": str(tmp_path / "printed.pdf"),
    }
    log = str(tmp_path / "firefox.log")
    driver = Marionette(bin=found, port=0, headless=True, gecko_log=log, prefs=preferences)
    try:
        driver.start_session()
        driver.timeout.implicit = PATIENCE / 1000
        yield driver
    finally:
        driver.cleanup()


@pytest.fixture
def visit(browser, serve, english):
    """Open an address in a new tab, by default at phone width.

    Every test also checks for errors, overflow and requests to elsewhere.
    """
    context, faults = browser.new_context(reduced_motion="reduce"), []
    context.set_default_timeout(PATIENCE)

    def open_tab(view="", words=english, width=360, **served):
        page, address = context.new_page(), serve(words, **served)
        page.set_viewport_size({"width": width, "height": 740})
        page.on("pageerror", faults.append)
        page.on("request", lambda r: address in r.url or faults.append(r.url))
        page.goto(f"{address}#{view}")
        expect(page.locator("footer")).to_contain_text(f"{len(words):,} words")
        return page

    yield open_tab
    widths = [
        (page.evaluate("document.documentElement.scrollWidth"), page.viewport_size["width"])
        for page in context.pages
    ]
    context.close()
    assert all(needed <= width for needed, width in widths)
    assert not faults
