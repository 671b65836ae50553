// The selected element: where it comes from, its measures, and what can be done with it.
import { el, field, find, refill } from "../shared/dom.js";
import { status } from "../shared/live.js";
import { Controls, numberInput } from "./controls.js";
import { SHORTCUTS } from "./keys.js";
import { nameOf } from "./layers.js";
import { heldBox } from "./picking.js";
import { drawingsOf, edit, isWithin, layerOf, parentId, scene, select, selectedDrawing } from "./scene.js";
import { sheet } from "./stage.js";
import { section, styleSections } from "./styles.js";

/** @typedef {import("./scene.js").Layer} Layer */

const panel = find("#inspector");
/** @type {HTMLInputElement | HTMLTextAreaElement | undefined} A field that holds typing which is not yet saved. */
let typing;
let isPressed = false;
let isBehind = false;

panel.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) typing = target;
});
panel.addEventListener("pointerdown", ({ target }) => (isPressed = target instanceof Element && target.closest("button") !== null));
for (const ending of ["change", "focusout", "pointerup", "pointercancel"]) {
  addEventListener(ending, () => {
    if (ending.startsWith("pointer")) isPressed = false;
    else typing = undefined;
    if (isBehind) setTimeout(showInspector);
  });
}

/** It waits while the user types or presses a button, since new controls would lose that. */
export function showInspector() {
  isBehind = isPressed || typing !== undefined;
  if (isBehind) return;
  const layer = layerOf();
  const wasInside = panel.contains(document.activeElement);
  refill(panel, layer ? details(layer) : welcome());
  if (!status.canWrite) for (const control of panel.querySelectorAll("section :is(input, select, textarea, button)")) control.toggleAttribute("disabled", true);
  const focused = document.activeElement;
  if (wasInside && !panel.contains(focused)) sheet.focus({ preventScroll: true });
  else if (wasInside && focused instanceof HTMLInputElement && focused.type === "number") focused.select();
}

function welcome() {
  const words = scene.isPicture
    ? "This back is a picture, so no layout draws it. To design one here, take back out of deck.toml or the table."
    : "Click a thing on the card, or choose it under Layers. Each change is saved at once, for every card that has it.";
  return [
    el("h2", {}, ["front", "back"].includes(scene.face) ? `The ${scene.face}` : `The face “${scene.face}”`),
    el("p", {}, words),
    section("Keys", el("dl", { class: "wide" }, SHORTCUTS.flatMap(([keys, action]) => [el("dt", {}, el("kbd", {}, keys)), el("dd", {}, action)]))),
  ];
}

/** @param {Layer} layer */
function details(layer) {
  const controls = new Controls(layer, selectedDrawing());
  const around = scene.layers.filter((each) => each !== layer && isWithin(layer.id, each.id));
  const trail = around.flatMap((each) => [el("button", { onclick: () => select(each.id) }, nameOf(each)), " › "]);
  const about = notes(layer, around);
  const place = layer.file ? `${layer.file}, line ${layer.line}` : "From a bundled look";
  return [
    el("header", {}, el("p", { class: "trail muted" }, trail), el("h2", {}, nameOf(layer)), el("small", {}, place)),
    about.length > 0 && el("div", { class: "about" }, about.map((words) => el("p", {}, words))),
    measures(controls),
    ...styleSections(controls),
    section("Arrange", controls.number("Turn, °", "rotate", 0, {}), controls.number("Opacity", "opacity", 1, { min: 0, max: 1 }), ...actions(layer)),
  ];
}

/**
 * What else an edit of this layer reaches.
 * @param {Layer} layer
 * @param {Layer[]} around
 */
function notes({ id, part, written }, around) {
  const repeat = written.for ?? around.findLast((each) => each.written.for)?.written.for;
  return [
    part && `In the part “${part.name}”${part.uses > 1 ? `: a change shows in the ${part.uses} places that use it` : ""}.`,
    written.part && `It draws the part “${written.part}”.`,
    repeat && `Repeats for ${repeat}: a change shows in each.`,
    !drawingsOf(id).length && (written.if ? `Not on this card: it shows only if ${written.if}.` : "Not on this card."),
  ].filter(Boolean);
}

/** @param {Controls} controls */
function measures({ layer, drawing }) {
  const fields = ["X", "Y", "Width", "Height"].map((label, index) => {
    const now = () => (drawing ? heldBox(layerOf()?.id === layer.id ? (selectedDrawing() ?? drawing) : drawing)[index] : 0);
    const save = (/** @type {number} */ typed) => edit("shift", () => ({ by: [0, 0, 0, 0].with(index, typed - now()) }), layer.id);
    const input = numberInput(drawing && now(), index > 1 && layer.type !== "line" ? { min: 0.1 } : {}, save);
    const box = field(label, Object.assign(input, { id: `box-${index}`, disabled: !drawing }));
    box.classList.add("narrow");
    return box;
  });
  const written = [layer.written.box ?? []].flat();
  const isWorkedOut = written.some((each) => typeof each === "string");
  return section("Box, mm", ...fields, isWorkedOut && el("code", { class: "wide", title: "As the file has it" }, written.join(", ")));
}

/** @param {Layer} layer */
function actions({ id }) {
  const beside = scene.layers.filter((each) => parentId(each.id) === parentId(id));
  /** @type {(label: string, steps: number) => HTMLElement} */
  const reorder = (label, steps) => {
    const disabled = beside.at(steps > 0 ? 0 : -1)?.id === id;
    return el("button", { id: `reorder-${steps}`, disabled, onclick: () => edit("reorder", { steps }) }, label);
  };
  return [
    el("div", { class: "joined wide" }, reorder("To back", -1e6), reorder("Backward", -1), reorder("Forward", 1), reorder("To front", 1e6)),
    el("button", { id: "duplicate", onclick: () => edit("duplicate") }, "Duplicate"),
    el("button", { id: "delete", class: "danger", onclick: () => edit("delete") }, "Delete"),
  ];
}
