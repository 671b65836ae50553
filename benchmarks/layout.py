"""From a key that nudges an element on the studio's Layout page, to the saved card's picture being decoded."""

import re
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

from decks import write_deck
from playwright.sync_api import sync_playwright
from timing import DECKWRIGHT, row

NUDGE = """async (key) => {
  const image = document.querySelector("#face"), started = performance.now();
  document.querySelector("#sheet").dispatchEvent(new KeyboardEvent("keydown", { key }));
  await new Promise((done) => (image.onload = done));
  await image.decode();
  return performance.now() - started;
}"""
CARD_DATA = Path(__file__).parents[1] / "card_data"

for label, source in {"Trumps": "trumps", "Rumble": "rumble", "Low Tide": "lowtide", "1,000 cards": 1000}.items():
    with tempfile.TemporaryDirectory() as name, sync_playwright() as driver:
        if isinstance(source, int):
            write_deck(Path(name), source)
        else:
            shutil.copytree(CARD_DATA / source, name, dirs_exist_ok=True)
        command = [*DECKWRIGHT, "studio", "cards.csv" if isinstance(source, int) else ".", "--port", "0", "--no-open"]
        server = subprocess.Popen(command, cwd=name, stderr=subprocess.PIPE, text=True)
        try:
            page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(re.search(r"http://\S+", server.stderr.readline())[0] + "layout")
            page.locator("#layers li:not(.is-absent)").first.click()
            waits = []
            for number in range(16):
                page.wait_for_timeout(100 * number)  # some come while the rest of the deck is being drawn
                waits.append(page.evaluate(NUDGE, ("ArrowUp", "ArrowDown")[number % 2]))
        finally:
            server.terminate()
        first, middle, worst = waits[0], statistics.median(waits[1:]), max(waits[1:])
        row(label, f"{middle:.0f} ms (at worst {worst:.0f}; the first, {first:.0f})", "300 ms", middle / 300, 1)
