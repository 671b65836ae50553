// The keyboard: nudging on the card, and the shortcuts of the whole page.
import { find } from "../shared/dom.js";
import { moveBy } from "./drag.js";
import { sum } from "./geometry.js";
import { heldBox } from "./picking.js";
import { edit, layerOf, parentId, retrace, scene, select, selected, selectedDrawing } from "./scene.js";
import { sheet, showSelection } from "./stage.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NUDGE_MM = 0.5;
const STRIDE_MM = 5;

/** What the inspector lists while nothing is selected. */
export const SHORTCUTS = [
  ["Arrows", `Move by ${NUDGE_MM} mm, or ${STRIDE_MM} with Shift`],
  ["Alt+Arrows", "Resize"],
  ["Alt+click", "Select what lies behind"],
  ["Esc", "Select the group around it"],
  ["] and [", "Bring forward, send backward"],
  ["Ctrl+D", "Duplicate"],
  ["Delete", "Delete"],
  ["Ctrl+Z", "Undo, or redo with Shift"],
  ["PgUp, PgDn", "Step through the cards"],
];

/** @type {{id: string, by: number[]} | undefined} Nudges that wait their turn, and so are saved as one. */
let unsent;

/** @param {KeyboardEvent} event */
function nudge(event) {
  const step = ARROWS[event.key]?.map((each) => each * (event.shiftKey ? STRIDE_MM : NUDGE_MM));
  if (!step || !selected || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const drawing = selectedDrawing();
  const waiting = unsent?.id === selected ? unsent : { id: selected, by: [0, 0, 0, 0] };
  const by = sum(waiting.by, event.altKey ? [0, 0, ...step] : moveBy(drawing, step));
  const size = drawing && layerOf()?.type !== "line" ? sum(heldBox(drawing), by).slice(2) : [];
  if (event.altKey && size.some((length) => length <= 0)) return;
  waiting.by = by;
  showSelection(by);
  if (waiting === unsent) return;
  unsent = waiting;
  edit("shift", () => {
    if (unsent === waiting) unsent = undefined;
    return { by: waiting.by };
  });
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  const target = event.target instanceof Element ? event.target : document.body;
  if (!scene || target.closest("dialog, textarea, input[type=number], input[type=text]")) return;
  const hasControl = (event.ctrlKey && !event.altKey) || event.metaKey; // AltGr is both, and types [ and ]
  /** @type {Record<string, () => unknown>} */
  const actions = hasControl
    ? { z: () => retrace(!event.shiftKey), y: () => retrace(false), d: () => edit("duplicate") }
    : target.matches("select, input")
      ? {}
      : {
          delete: () => edit("delete"),
          backspace: () => edit("delete"),
          escape: () => select(parentId(), selectedDrawing()?.parent),
          "]": () => edit("reorder", { steps: 1 }),
          "[": () => edit("reorder", { steps: -1 }),
          pageup: () => find("#previous").click(),
          pagedown: () => find("#next").click(),
        };
  const action = actions[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}

export function followKeys() {
  sheet.addEventListener("keydown", nudge);
  addEventListener("keydown", shortcut);
}
