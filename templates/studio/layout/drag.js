// The pointer on the card: a click selects, and a drag moves or resizes.
import { find } from "../shared/dom.js";
import { status } from "../shared/live.js";
import { holds, totalTurn, turned, unturned } from "./geometry.js";
import { drawingsAt, heldBox } from "./picking.js";
import { edit, isBusy, isWithin, layerOf, scene, select, selected, selectedDrawing, show, trial, view } from "./scene.js";
import { guidesFor, nearestGuide } from "./snap.js";
import { face, pixel, pointOf, sheet, showHover, showSelection, showStage, stage } from "./stage.js";

/** @typedef {import("./geometry.js").Box} Box */
/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {import("./scene.js").Drawing} Drawing */

const SLIP_PX = 3; // less than this is a click
const SNAP_PX = 5;
const LEAST_MM = 0.5;

export function followPointer() {
  stage.addEventListener("pointerdown", press);
  stage.addEventListener("pointermove", (event) => scene && showHover(event.buttons ? undefined : drawingsAt(pointOf(event))[0]));
  stage.addEventListener("pointerleave", () => showHover());
}

/**
 * The change to a box that moves it this far on the card, whatever its groups are turned by.
 * @param {Drawing | undefined} drawing
 * @param {Point} step
 * @returns {Box}
 */
export function moveBy(drawing, step) {
  return [...turned(step, [drawing ? (drawing.values.rotate ?? 0) - totalTurn(drawing.turns) : 0]), 0, 0];
}

/**
 * The change to a box whose grip is pulled this far. The far side stays where it is.
 * @param {Drawing} drawing
 * @param {number[]} grip
 * @param {Point} step
 * @param {boolean} keepsShape
 * @returns {Box}
 */
function resizeBy(drawing, grip, step, keepsShape) {
  const size = heldBox(drawing).slice(2);
  const least = layerOf()?.type === "line" && !drawing.points.length ? -Infinity : LEAST_MM;
  const pull = turned(step, [-totalTurn(drawing.turns)]);
  const growth = grip.map((side, axis) => (side && (size[axis] || least < 0) ? Math.max(side * pull[axis], least - size[axis]) : 0));
  if (keepsShape && size[0] && size[1]) {
    const share = grip[0] ? growth[0] / size[0] : growth[1] / size[1];
    growth.splice(0, 2, share * size[0], share * size[1]);
  }
  const middle = turned(growth.map((each, axis) => (grip[axis] * each) / 2), [drawing.values.rotate ?? 0]);
  return [middle[0] - growth[0] / 2, middle[1] - growth[1] / 2, ...growth];
}

/**
 * Whether a press here takes hold of the selection, and not of something in front of it.
 * @param {Point} point
 * @param {Drawing | undefined} hit
 */
function isOnSelection(point, hit) {
  const held = selectedDrawing();
  if (!held || !holds(heldBox(held), unturned(point, held.turns))) return false;
  return !hit || isWithin(hit.id, selected) || scene.drawings.indexOf(hit) < scene.drawings.indexOf(held);
}

/** @param {PointerEvent} down */
function press(down) {
  const isScrollBar = down.target === stage && (down.offsetX > stage.clientWidth || down.offsetY > stage.clientHeight);
  if (!scene || down.button || !down.isPrimary || isScrollBar) return;
  down.preventDefault();
  sheet.focus({ preventScroll: true });
  const start = pointOf(down);
  const under = drawingsAt(start);
  const place = under.findIndex((each) => each.id === selected);
  const target = down.target instanceof SVGElement ? down.target : undefined;
  const grip = target?.dataset.grip?.split(",").map(Number);
  if (!grip && !target?.matches(".rim") && !isOnSelection(start, under[0])) select(under[0]?.id ?? "", under[0]);
  const pressed = new AbortController();
  const { signal } = pressed;
  /** @type {Box | undefined} */
  let by;
  let isDrawing = false;

  /** The real card follows the drag, as fast as it can be drawn. */
  async function preview() {
    if (isDrawing || isBusy()) return;
    isDrawing = true;
    for (let drawn; by && drawn !== by && !signal.aborted; ) {
      const picture = await trial((drawn = by));
      if (picture && !signal.aborted) face.src = picture;
    }
    isDrawing = false;
  }

  /** @param {PointerEvent} event */
  function drag(event) {
    const drawing = selectedDrawing();
    const step = pointOf(event).map((each, axis) => each - start[axis]);
    if (!drawing || !status.canWrite || (!by && Math.hypot(...step) < SLIP_PX * pixel)) return;
    view.isDragging = true;
    const snaps = snapped(drawing, grip, step, event);
    by = grip ? resizeBy(drawing, grip, snaps.step, event.shiftKey) : moveBy(drawing, snaps.step);
    showSelection(by, snaps.guides);
    preview();
  }

  /** @param {boolean} isKept */
  function release(isKept) {
    pressed.abort();
    view.isDragging = false;
    if (by && isKept && by.some((each) => Math.abs(each) >= 0.005)) return edit("shift", { by });
    if (by || !isKept) return show().then(showStage);
    const next = under[down.altKey ? (place + 1) % under.length : 0];
    if (!grip) select(next?.id ?? "", next);
  }

  /** @param {KeyboardEvent} event */
  function cancel(event) {
    event.stopPropagation();
    if (event.key === "Escape") release(false);
  }

  stage.setPointerCapture(down.pointerId);
  stage.addEventListener("pointermove", drag, { signal });
  stage.addEventListener("pointerup", () => release(true), { signal });
  stage.addEventListener("pointercancel", () => release(false), { signal });
  addEventListener("keydown", cancel, { signal, capture: true });
}

/**
 * A drag's step, drawn to the guides or else in tenths of a millimetre. Shift keeps a move to one axis.
 * @param {Drawing} drawing
 * @param {number[] | undefined} grip
 * @param {Point} step
 * @param {PointerEvent} event
 */
function snapped(drawing, grip, step, event) {
  const box = heldBox(drawing);
  const isOn = find("#snap", HTMLInputElement).checked && !event.altKey && !drawing.turns.length && !(grip && event.shiftKey);
  const guides = isOn ? guidesFor(drawing.id) : [[], []];
  const fixed = event.shiftKey && !grip ? Number(Math.abs(step[0]) > Math.abs(step[1])) : grip?.indexOf(0);
  const found = step.map((length, axis) => {
    if (axis === fixed && !(grip && drawing.turns.length)) return { length: 0 };
    const shares = grip ? [(grip[axis] + 1) / 2] : [0.5, 0, 1];
    const near = nearestGuide(shares.map((share) => box[axis] + share * box[axis + 2] + length), guides[axis], SNAP_PX * pixel);
    return { length: near ? length + near.by : Math.round(length * 10) / 10, guide: near?.guide };
  });
  return { step: found.map((each) => each.length), guides: found.map((each) => each.guide) };
}
