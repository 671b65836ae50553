"""Takes the README's picture of the studio. It needs the `dev` extra, and Chromium on PATH."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

DOCS = Path(__file__).parent

with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
    shutil.copytree(DOCS.parent / "card_data/trumps", folder, dirs_exist_ok=True)  # a bundled deck cannot be edited
    command = [sys.executable, "-m", "deckwright", "studio", folder, "--port", "0", "--no-open"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1280, "height": 890})
            page.goto(re.search(r"http://\S+", server.stderr.readline())[0] + "layout#card=calla-cinderwick")
            page.get_by_role("treeitem", name="Name", exact=True).click()
            page.wait_for_selector("body[aria-busy=false]")
            page.evaluate("document.querySelector('#face').decode()")
            page.screenshot(path=DOCS / "pictures/studio.png")
        finally:
            server.terminate()
