// What every page does: it follows the deck, shows its title and diagnostics, and shows a call that failed.
import { ApiError } from "./api.js";
import { el, fill, find } from "./dom.js";
import { follow, onChange, status } from "./live.js";
import { diagnosticList, tally, toast } from "./messages.js";

let shownBefore = "";

function showStatus() {
  const { title, diagnostics, counts, isBroken, hasDeck } = status;
  document.title = find("#title").textContent = title || "Deckwright";
  const shown = JSON.stringify([diagnostics, counts, isBroken]);
  if (shown === shownBefore) return;
  shownBefore = shown;
  const summary = isBroken ? `The deck has errors.${hasDeck ? " These are the last good cards." : ""}` : tally(counts);
  const list = diagnosticList(diagnostics, counts);
  list.tabIndex = 0;
  const open = isBroken || document.querySelector("#diagnostics .sound[open]") !== null;
  const kind = counts.error ? "broken" : "sound";
  fill(find("#diagnostics"), diagnostics.length > 0 && el("details", { class: kind, open }, el("summary", {}, summary), list));
}

/** Ask again for the pictures that failed while the server was down. */
function retryPictures() {
  for (const image of document.images) {
    const source = image.getAttribute("src");
    if (source && image.complete && !image.naturalWidth) image.setAttribute("src", source);
  }
}

/**
 * @param {Event} event
 * @param {unknown} error
 */
function showFailure(event, error) {
  if (!(error instanceof ApiError)) return;
  event.preventDefault();
  toast(error.diagnostics);
}

/** The list lies over the page's controls, so it must be easy to put away. */
function foldDiagnostics() {
  document.querySelector("#diagnostics details")?.removeAttribute("open");
}

addEventListener("keydown", ({ key }) => key === "Escape" && foldDiagnostics());
addEventListener("pointerdown", (event) => event.composedPath().includes(find("#diagnostics")) || foldDiagnostics());
addEventListener("unhandledrejection", (event) => showFailure(event, event.reason));
addEventListener("error", (event) => showFailure(event, event.error));
onChange((isRestart) => {
  showStatus();
  if (isRestart) retryPictures();
});
showStatus();
// By then the page's own modules have run, so none of their listeners misses a change.
addEventListener("DOMContentLoaded", () => follow((isOnline) => (find("#offline").hidden = isOnline)));
