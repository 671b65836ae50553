// The Cards page: it joins the toolbar to the grid.
import { download } from "../shared/api.js";
import { find } from "../shared/dom.js";
import { onChange, status } from "../shared/live.js";
import { enlarge, updateCloseUp } from "./close_up.js";
import { updateGrid } from "./grid.js";
import { search } from "./search.js";

const cards = find("#cards");

function applyControls() {
  document.body.style.setProperty("--zoom", `${find("#zoom", HTMLInputElement).value}px`);
  cards.dataset.sides = find("#sides", HTMLSelectElement).value;
  cards.classList.toggle("is-stale", status.isBroken);
  search();
}

find("#controls").addEventListener("input", applyControls);
// After Back, the browser restores the controls only once the page has loaded, and sends no event from them.
addEventListener("pageshow", () => setTimeout(applyControls));
applyControls();

onChange(async (isRestart) => {
  await updateGrid(isRestart);
  applyControls();
  updateCloseUp();
});

cards.addEventListener("click", ({ target }) => {
  const face = target instanceof Element && target.closest(".face");
  if (face) enlarge(face);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== find("#search")) {
    event.preventDefault();
    find("#search").focus();
  }
});

find("#pdf").addEventListener("submit", async (event) => {
  event.preventDefault();
  const [kind, paper] = [...find("#pdf").querySelectorAll("select")].map((menu) => menu.value);
  await download(`/deck.pdf?${new URLSearchParams({ kind, paper })}`);
});
