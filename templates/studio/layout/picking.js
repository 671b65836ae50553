// What lies under the pointer, and the box by which it is held.
import { distanceToLine, holds, polygonHolds, union, unturned } from "./geometry.js";
import { drawingsOf, layerOf, scene } from "./scene.js";

/** @typedef {import("./scene.js").Drawing} Drawing */
/** @typedef {import("./geometry.js").Point} Point */

const NEAR_MM = 0.7;

/**
 * The drawings that show at a point, the topmost first.
 * @param {Point} point
 */
export function drawingsAt(point) {
  return scene.drawings.filter((each) => each.hasInk && covers(each, point) && !isClipped(each, point)).reverse();
}

/**
 * A text is hit on its letters and an empty shape on its edge, so that what lies behind them can be clicked.
 * @param {Drawing} drawing
 * @param {Point} onCard
 */
function covers({ id, box, turns, points, words, values }, onCard) {
  const point = unturned(onCard, turns);
  const [x, y, width, height] = box;
  if (words) return holds(words, onCard, NEAR_MM / 2);
  if (!holds(box, point, NEAR_MM)) return false;
  const type = layerOf(id)?.type;
  const isEmpty = !values.fill?.length;
  if (type === "line") return distanceToLine(points.length ? points : [[x, y], [x + width, y + height]], point) < NEAR_MM;
  if (type === "polygon") return isEmpty ? distanceToLine([...points, points[0]], point) < NEAR_MM : polygonHolds(points, point);
  if (type === "rect" && isEmpty) return !holds(box, point, -NEAR_MM);
  if (type !== "ellipse") return holds(box, point);
  const reach = Math.hypot((2 * (point[0] - x)) / width - 1, (2 * (point[1] - y)) / height - 1);
  return isEmpty ? (Math.abs(reach - 1) * Math.min(width, height)) / 2 < NEAR_MM : reach <= 1;
}

/** @type {(drawing: Drawing, point: Point) => boolean} */
function isClipped({ parent }, point) {
  if (!parent) return false;
  return (parent.values.clip && !holds(parent.box, unturned(point, parent.turns))) || isClipped(parent, point);
}

/**
 * The box that the layout gives a drawing. Repeats with no `step` share one.
 * @param {Drawing} drawing
 */
export function heldBox(drawing) {
  const written = layerOf(drawing.id)?.written ?? {};
  if (!written.for || "step" in written || written.points || drawing.values.rotate) return drawing.box;
  return union(drawingsOf(drawing.id).flatMap((each) => (each.parent === drawing.parent ? [each.box] : [])));
}
