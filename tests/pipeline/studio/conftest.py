import base64
import json
import os
import queue
import re
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from pipeline.diagnostics import Report
from pipeline.jobs.open import locate
from pipeline.studio.live_deck import LiveDeck
from pipeline.studio.server import serve
from pipeline.studio.state import Studio
from tests.helpers import deck


class Served:
    """A studio on a thread of the test's own process, which spares the second that a command takes to start."""

    def __init__(self, source, port=0, is_preview=False):
        path = source and locate(source, Report()).resolve()
        self.studio = Studio(LiveDeck(path, False), Path.cwd(), is_preview)
        self._stop, told = threading.Event(), queue.Queue()
        self._thread = threading.Thread(target=serve, args=(self.studio, port, told.put, self._stop), daemon=True)
        self._thread.start()
        self.address = told.get(timeout=120)

    def call(self, path, body=None, **values):
        """As a page would: a POST if it has a body or values. Gives the JSON, or the codes of the errors."""
        data = json.dumps(values).encode() if values else body
        request = Request(self.address + path[1:], data, {"X-Studio-Token": self.studio.token})
        try:
            return json.load(build_opener(ProxyHandler({})).open(request, timeout=60))
        except HTTPError as error:
            return [each["code"] for each in json.load(error)["diagnostics"]]

    def stop(self):
        self._stop.set()
        self._thread.join(30)


@pytest.fixture
def start_studio(capfd):
    """`start_studio(deck)` gives a `Served`. The test fails if a route met an unforeseen error."""
    started = []
    yield lambda source=None, **options: started.append(Served(source, **options)) or started[-1]
    for each in started:
        each.stop()
    assert "Traceback" not in (errors := capfd.readouterr().err), errors


@pytest.fixture(scope="package")
def browser():
    """One Chromium for all of these tests. Playwright's event loop ends with it, before other tests run."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        assert not os.environ.get("CI"), "CI must have a browser"
        pytest.skip("no Chromium on PATH, so the studio is not tested in a browser")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, start_studio):
    """`visit(deck, "/print")` gives a page of a new studio, which is `page.served`.

    The test fails if a script throws, or asks for anything from elsewhere.
    """
    context, faults = browser.new_context(viewport={"width": 1280, "height": 800}), []

    def open_page(source=None, path="/", **options):
        page = context.new_page()
        page.served = start_studio(source, **options)
        own = (page.served.address, "data:", "blob:")
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(page.served.address + path[1:])
        return page

    yield open_page
    context.close()
    assert not faults


@pytest.fixture
def folder():
    return "deck"


@pytest.fixture
def forty(folder):
    return deck(
        "name,text\n<b>Bold</b> & Co,Hello\n" + "".join(f"Card {n},Text {n}\n" for n in range(1, 40)), folder=folder
    )


@pytest.fixture
def address(forty, start_studio):
    """Of a preview of forty cards."""
    return start_studio(forty, is_preview=True).address


@pytest.fixture
def page(forty, visit):
    return visit(forty, is_preview=True)


@pytest.fixture
def command_address(request, forty):
    """Of a real `deckwright` process, which must end in silence at Ctrl-C."""
    command = [sys.executable, "-m", "deckwright", *request.param, "--port", "0", "--no-open"]
    process = subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    try:
        yield re.search(r"http://\S+", process.stderr.readline())[0]
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=30)[1], process.returncode) == ("", 0)
    finally:
        process.kill()


@pytest.fixture
def drop():
    """`drop(locator, *paths)` drops files on an element, as from the desktop."""
    script = """(target, files) => {
        const dataTransfer = new DataTransfer();
        for (const [name, data] of files) {
            dataTransfer.items.add(new File([Uint8Array.from(atob(data), (char) => char.charCodeAt(0))], name));
        }
        target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    return lambda target, *paths: target.evaluate(
        script, [(path.name, base64.b64encode(path.read_bytes()).decode()) for path in paths]
    )
