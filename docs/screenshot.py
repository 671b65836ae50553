"""Takes the README's picture of the studio. It needs the `dev` extra, and Chromium on PATH."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

command = [sys.executable, "-m", "deckwright", "studio", "bundled:trumps", "--port", "0", "--no-open"]
with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server, sync_playwright() as driver:
    try:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1240, "height": 828})
        page.goto(re.search(r"http://\S+", server.stderr.readline())[0])
        page.wait_for_function(
            "() => [...document.querySelectorAll('.front img')].slice(0, 10).every((i) => i.complete)"
        )
        page.screenshot(path=Path(__file__).parent / "pictures/studio.png")
    finally:
        server.terminate()
