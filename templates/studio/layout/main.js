// The Layout page: its toolbar, and keeping its parts in step with the deck.
import { el, fill, find, options } from "../shared/dom.js";
import { onChange, status } from "../shared/live.js";
import { diagnosticList } from "../shared/messages.js";
import { addButtons } from "./add.js";
import { followPointer } from "./drag.js";
import { showInspector } from "./inspector.js";
import { followKeys } from "./keys.js";
import { showLayers } from "./layers.js";
import { choices, faults, onScene, readChoices, retrace, scene, show, showWorst, view } from "./scene.js";
import { showStage, stage, wantedPixels } from "./stage.js";

const cardMenu = find("#card", HTMLSelectElement);
let listed = choices.cards;

function showToolbar() {
  if (listed !== choices.cards) {
    listed = choices.cards;
    const groups = [...new Set(listed.map((each) => each.group))].map((label) => {
      const cards = options(listed.filter((each) => each.group === label).map((each) => [each.key, each.name]));
      return label ? [el("optgroup", { label }, cards)] : cards;
    });
    fill(cardMenu, groups.flat());
  }
  cardMenu.value = scene.card;
  for (const side of ["front", "back"]) find(`#${side}`).ariaPressed = String(scene.side === side);
  find("#undo", HTMLButtonElement).disabled = !scene.canUndo;
  find("#redo", HTMLButtonElement).disabled = !scene.canRedo;
  for (const button of find("#add").querySelectorAll("button")) button.disabled = !status.canWrite || scene.isPicture;
  const saved = scene.file ? ["Saved in ", el("b", {}, scene.file)] : ["The look ", el("b", {}, scene.look), ". An edit makes your own copy."];
  fill(find("#file"), status.canWrite ? saved : ["A bundled deck cannot be changed. ", el("a", { href: "/start" }, "Make your own copy")]);
  const hash = `#${new URLSearchParams({ card: scene.card, side: scene.side })}`;
  if (hash !== location.hash) history.replaceState(null, "", hash);
}

/** @param {number} by */
function step(by) {
  return show(() => {
    const place = choices.cards.findIndex((each) => each.key === scene?.card);
    return { card: choices.cards.at((place + by) % choices.cards.length)?.key };
  });
}

/** Fit the card to the window, and draw it again if it needs more pixels. */
function refit() {
  if (!scene) return;
  showStage();
  const before = view.pixels;
  view.pixels = wantedPixels();
  if (view.pixels > before) show();
}

async function reload() {
  const asked = scene ? {} : Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  await Promise.all([show(() => asked), readChoices()]);
  if (!scene) fill(find("#findings"), diagnosticList(faults));
}

onScene(() => {
  refit();
  showLayers();
  showInspector();
  showToolbar();
});
onChange(reload);
fill(find("#add"), addButtons());
followPointer();
followKeys();
new ResizeObserver(refit).observe(stage, { box: "border-box" });
find("#zoom").addEventListener("input", () => scene && showStage());
find("#zoom").addEventListener("change", refit);
cardMenu.addEventListener("change", () => {
  const card = cardMenu.value;
  return show(() => ({ card }));
});
const clicks = {
  previous: () => step(-1),
  next: () => step(1),
  front: () => show(() => ({ side: "front" })),
  back: () => show(() => ({ side: "back" })),
  worst: () => scene && showWorst(),
  undo: () => retrace(true),
  redo: () => retrace(false),
};
for (const [id, action] of Object.entries(clicks)) find(`#${id}`).addEventListener("click", action);
view.pixels = wantedPixels();
reload();
