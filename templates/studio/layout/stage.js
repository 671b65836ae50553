// The card at its zoom, with its rulers, and the outlines that lie over it.
import { fill, find } from "../shared/dom.js";
import { diagnosticList } from "../shared/messages.js";
import { rounded, sum } from "./geometry.js";
import { heldBox } from "./picking.js";
import { drawingsOf, faults, scene, selectedDrawing, view } from "./scene.js";
import { svg } from "./symbols.js";

/** @typedef {import("./geometry.js").Box} Box */
/** @typedef {import("./scene.js").Drawing} Drawing */

const MARGIN_PX = 50; // the stage's padding, and a little more so that no scroll bar comes
const RULER_PX = 14; // from the card
const HANDLE_PX = 8;
const CURSORS = ["nwse", "ns", "nesw", "ew", "", "ew", "nesw", "ns", "nwse"];

export const stage = find("#stage");
export const sheet = find("#sheet");
export const face = find("#face", HTMLImageElement);
/** The millimetres in a pixel. */
export let pixel = 1;

/** How many of the screen's own pixels the card's longer side needs, in steps, so that not every resize redraws it. */
export function wantedPixels() {
  const longer = scene ? Math.max(...scene.size) / pixel : stage.offsetHeight - 2 * MARGIN_PX;
  return Math.min(2400, 100 * Math.ceil((longer * Math.max(devicePixelRatio, 1.5)) / 100));
}

export function showStage() {
  const [width, height] = scene.size;
  const fit = Math.min((stage.offsetWidth - 2 * MARGIN_PX) / width, (stage.offsetHeight - 2 * MARGIN_PX) / height);
  pixel = 1 / (Math.max(fit, 0.5) * find("#zoom", HTMLInputElement).valueAsNumber);
  sheet.style.cssText = `--w: ${width}; --h: ${height}; --mm: ${1 / pixel}px`;
  sheet.hidden = false;
  sheet.classList.toggle("is-card", scene.isCard);
  sheet.classList.toggle("is-stale", faults.length > 0);
  find("#overlay", SVGElement).setAttribute("viewBox", `0 0 ${width} ${height}`);
  fill(find("#rulers", SVGElement), ruler(0), ruler(1), svg("polygon", { class: "safe", points: scene.safe.join(" ") }));
  fill(find("#findings"), diagnosticList(faults.length ? faults : scene.diagnostics));
  if (view.isDragging) return;
  if (face.src !== scene.picture) face.src = scene.picture;
  showHover();
  showSelection();
}

/** @param {number} axis 0 along the top, and 1 down the left */
function ruler(axis) {
  /** @type {(along: number, out: number) => number[]} */
  const at = (along, out) => (axis ? [-(RULER_PX + out) * pixel, along] : [along, -(RULER_PX + out) * pixel]);
  const marks = Array.from({ length: Math.floor(scene.size[axis]) + 1 }, (_, mm) => mm).filter((mm) => pixel < 0.3 || mm % 5 === 0);
  const ticks = marks.map((mm) => `M${at(mm, 0)}L${at(mm, mm % 5 ? 3 : mm % 10 ? 6 : 9)}`);
  const labels = marks.filter((mm) => mm % (pixel < 0.4 ? 10 : 50) === 0).map((mm) => {
    const [x, y] = at(mm, 19);
    return svg("text", { transform: `translate(${x} ${y}) scale(${pixel})`, "font-size": 11 }, String(mm));
  });
  return [svg("path", { class: "ticks", d: ticks.join("") }), ...labels];
}

/**
 * A path and no rect, which would vanish if it had no height.
 * @param {Box} box
 * @param {Record<string, unknown>} attributes
 */
function outline([x, y, width, height], attributes) {
  return svg("path", { d: `M${x} ${y}h${width}v${height}h${-width}z`, ...attributes });
}

/**
 * The turns of a drawing, as SVG takes them. Its own turn is about its middle, which a shift carries along.
 * @param {Drawing} drawing
 * @param {Box} by
 */
function transform({ turns, values }, by = [0, 0, 0, 0]) {
  const carried = [0, by[0] + by[2] / 2, by[1] + by[3] / 2];
  return turns.map((turn, index) => `rotate(${values.rotate && index === turns.length - 1 ? sum(turn, carried) : turn})`).join(" ");
}

/** @param {Drawing} [drawing] */
export function showHover(drawing) {
  fill(find("#hover", SVGElement), drawing && outline(drawing.box, { transform: transform(drawing) }));
}

/**
 * Outline the selection, and give its measures.
 * @param {Box} by how far it has been dragged
 * @param {(number | undefined)[]} guides that it has snapped to, across and down
 */
export function showSelection(by = [0, 0, 0, 0], guides = []) {
  const drawing = selectedDrawing();
  const [width, height] = scene.size;
  const readout = find("#readout");
  readout.textContent = `${rounded(width)} × ${rounded(height)} mm`;
  if (!drawing) return fill(find("#selection", SVGElement));
  const box = sum(heldBox(drawing), by);
  const [x, y, across, down] = box.map(rounded);
  readout.textContent = `X ${x}    Y ${y}    ${across} × ${down} mm`;
  const others = drawingsOf().filter((each) => each !== drawing && !view.isDragging);
  const [guideX, guideY] = guides;
  fill(
    find("#selection", SVGElement),
    others.slice(0, 200).map((each) => outline(each.box, { class: "twin", transform: transform(each) })),
    !drawing.turns.length && [
      outline([x, -(RULER_PX + 9) * pixel, across, 9 * pixel], { class: "extent" }),
      outline([-(RULER_PX + 9) * pixel, y, 9 * pixel, down], { class: "extent" }),
    ],
    guideX !== undefined && outline([guideX, -RULER_PX * pixel, 0, height + 2 * RULER_PX * pixel], { class: "guide" }),
    guideY !== undefined && outline([-RULER_PX * pixel, guideY, width + 2 * RULER_PX * pixel, 0], { class: "guide" }),
    svg("g", { transform: transform(drawing, by) }, ...["halo", "outline", "rim"].map((kind) => outline(box, { class: kind })), ...handles(box)),
  );
}

/**
 * Each has `data-grip`: -1, 0 or 1 for each axis, as "1,-1" for the top right. A small box has fewer, to leave a hold on it.
 * @param {Box} box
 */
function handles([x, y, width, height]) {
  const side = HANDLE_PX * pixel;
  const [isNarrow, isLow] = [width, height].map((length) => Math.abs(length) < 3 * side);
  return CURSORS.flatMap((cursor, index) => {
    const [across, down] = [(index % 3) - 1, Math.floor(index / 3) - 1];
    if (!cursor || (isNarrow && across < 1) || (isLow && down < 1)) return [];
    const box = [x + ((across + 1) * width - side) / 2, y + ((down + 1) * height - side) / 2, side, side];
    return [outline(box, { class: "handle", "data-grip": [across, down], cursor: `${cursor}-resize` })];
  });
}

/** @param {MouseEvent} event */
export function pointOf(event) {
  const corner = sheet.getBoundingClientRect();
  return [(event.clientX - corner.left) * pixel, (event.clientY - corner.top) * pixel];
}
