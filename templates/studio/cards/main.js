// The Cards page: it joins the toolbar to the grid.
import { download, post } from "../shared/api.js";
import { fill, find, languageName, options } from "../shared/dom.js";
import { onChange, status } from "../shared/live.js";
import { enlarge, updateCloseUp } from "./close_up.js";
import { updateGrid } from "./grid.js";
import { acceptPictures } from "./picture.js";
import { search } from "./search.js";

const cards = find("#cards");
const languages = find("#language", HTMLSelectElement);

function applyControls() {
  document.body.style.setProperty("--zoom", `${find("#zoom", HTMLInputElement).value}px`);
  // Classes, since :has() would restyle a thousand cards whenever one changes.
  for (const guide of ["bleed", "cut", "safe"]) {
    document.body.classList.toggle(`shows-${guide}`, find(`#${guide}`, HTMLInputElement).checked);
  }
  cards.dataset.sides = find("#sides", HTMLSelectElement).value;
  cards.classList.toggle("is-stale", status.isBroken);
  search();
}

function showLanguages() {
  const codes = [...new Set([...status.languages, status.language])];
  languages.hidden = codes.length < 2;
  fill(languages, options(codes.filter(Boolean).map((code) => [code, languageName(code)]), status.language));
}

languages.addEventListener("change", () => post("/api/cards/language", { code: languages.value }));
showLanguages();
acceptPictures(enlarge);

find("#controls").addEventListener("input", applyControls);
// After Back, the browser restores the controls only once the page has loaded, and sends no event from them.
addEventListener("pageshow", () => setTimeout(applyControls));
applyControls();

onChange(async (isRestart) => {
  await updateGrid(isRestart);
  applyControls();
  showLanguages();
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
