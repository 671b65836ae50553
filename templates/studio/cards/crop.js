// Moving a picture within its box, by dragging or with the arrow keys.
import { post } from "../shared/api.js";
import { el } from "../shared/dom.js";

/**
 * @typedef {[x: number, y: number, width: number, height: number]} Box in millimetres from the card's top left
 *
 * @typedef {object} Picture
 * @property {string | null} file
 * @property {boolean} canMove it is upright, and the look heeds its focus
 * @property {boolean} isGiven deck.toml has something to say of it
 * @property {string | null} fit null if the look does not heed one
 * @property {{box: Box, whole: Box} | null} crop what is seen, and where all of it lies; null if it is not drawn
 * @property {string | null} digest changes with the file
 */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {{box: Box, whole: Box}} crop */
export function isCropped({ box, whole }) {
  return whole[2] > box[2] + 0.1 || whole[3] > box[3] + 0.1;
}

/**
 * A handle that lies over the picture's box. It is null if there is nothing to move.
 * @param {string} key the card's
 * @param {Picture} picture
 */
export function cropHandle(key, { crop, canMove, digest }) {
  if (!crop || !canMove || !isCropped(crop)) return null;
  const [[x, y, ...room], [left, upper, ...size]] = [crop.box, crop.whole];
  const source = `/api/cards/picture.png?${new URLSearchParams({ key, of: digest ?? "" })}`;
  const copies = [el("div"), el("div")];
  const handle = el(
    "div",
    {
      id: "crop",
      tabindex: 0,
      role: "application",
      "aria-label": "The picture. Drag it, or move it with the arrow keys.",
      style: `--x: ${x}; --y: ${y}; --width: ${room[0]}; --height: ${room[1]}; --picture: url("${source}")`,
    },
    copies[0],
    el("span", {}, copies[1]),
  );
  let offset = [left - x, upper - y];

  /** @param {number[]} to the picture's corner, from its box's */
  function moveTo(to) {
    offset = to.map((at, axis) => Math.min(0, Math.max(room[axis] - size[axis], at)));
    const [across, down, width, height] = [...offset, ...size].map((length, at) => `${(100 * length) / room[at % 2]}%`);
    for (const copy of copies) Object.assign(copy.style, { left: across, top: down, width, height });
    handle.classList.add("is-moving");
  }

  async function save() {
    if (!handle.classList.contains("is-moving")) return;
    const [across, down] = offset.map((at, axis) => (room[axis] / 2 - at) / size[axis]);
    try {
      await post("/api/cards/crop", { key, x: across, y: down });
    } finally {
      handle.classList.remove("is-moving");
    }
  }

  handle.addEventListener("pointerdown", (down) => {
    const [start, perPixel] = [offset, room[0] / handle.getBoundingClientRect().width];
    handle.setPointerCapture(down.pointerId);
    handle.onpointermove = ({ clientX, clientY }) =>
      moveTo([start[0] + (clientX - down.clientX) * perPixel, start[1] + (clientY - down.clientY) * perPixel]);
  });
  handle.addEventListener("lostpointercapture", () => {
    handle.onpointermove = null;
    return save();
  });
  let timer = 0;
  handle.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    moveTo(offset.map((at, axis) => at + ARROWS[event.key][axis] * (event.shiftKey ? 5 : 1)));
    clearTimeout(timer);
    timer = setTimeout(save, 400);
  });
  return handle;
}
