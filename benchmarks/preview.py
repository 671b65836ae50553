"""From saving one cell to the new card's picture being decoded in Chromium."""

import re
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from decks import write_deck
from playwright.sync_api import sync_playwright
from timing import DECKWRIGHT, row

WATCH = """() => {
  const image = document.querySelector('[data-key="wrestler-1"] img');
  window.seen = new Promise(done => { image.onload = () => image.decode().then(() => done(Date.now())); });
}"""

for count in (23, 1000):
    with tempfile.TemporaryDirectory() as name, sync_playwright() as driver:
        write_deck(folder := Path(name), count)
        command = [*DECKWRIGHT, "preview", "cards.csv", "--port", "0", "--no-open"]
        server = subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True)
        try:
            page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(re.search(r"http://\S+", server.stderr.readline())[0])
            table, waits = (folder / "cards.csv").read_text("utf-8"), []
            for weight in range(150, 165):
                page.wait_for_timeout(700)
                page.evaluate(WATCH)
                saved = time.time()
                (folder / "cards.csv").write_text(re.sub(r"Wrestler 1,\d+", f"Wrestler 1,{weight}", table), "utf-8")
                waits.append(page.evaluate("window.seen") - 1000 * saved)
        finally:
            server.terminate()
        middle = statistics.median(waits)
        row(f"a deck of {count:,}", f"{middle:.0f} ms (at worst {max(waits):.0f})", "300 ms", middle / 300, 1)
