import os
import re
import shutil
import signal
import subprocess
import sys

import pytest

from tests.helpers import deck


@pytest.fixture
def folder():
    return "deck"


@pytest.fixture
def address(folder):
    """Of a real `deckwright preview`, on a deck of forty in the test's folder."""
    deck("name,text\n<b>Bold</b> & Co,Hello\n" + "".join(f"Card {n},Text {n}\n" for n in range(1, 40)), folder=folder)
    command = [sys.executable, "-m", "deckwright", "preview", folder, "--port", "0", "--no-open"]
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
def page(address):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        assert not os.environ.get("CI"), "CI must have a browser"
        pytest.skip("no Chromium on PATH, so the preview is not tested in a browser")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium).new_page(viewport={"width": 1100, "height": 700})
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith((address, "data:")) or faults.append(request.url))
        page.goto(address)
        yield page
        assert not faults
