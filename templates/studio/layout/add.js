// The buttons that add an element. It starts in the middle of the card, in front of the rest.
import { el } from "../shared/dom.js";
import { TYPE_NAMES } from "./layers.js";
import { edit, scene } from "./scene.js";
import { face, sheet } from "./stage.js";
import { symbol } from "./symbols.js";

/** Black or white: whichever shows on the middle of the card. */
function contrast() {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  const [width, height] = [face.naturalWidth, face.naturalHeight];
  if (width) pen?.drawImage(face, 0.35 * width, 0.47 * height, 0.3 * width, 0.06 * height, 0, 0, 1, 1);
  const [red, green, blue] = pen?.getImageData(0, 0, 1, 1).data ?? [];
  return !width || 0.3 * red + 0.59 * green + 0.11 * blue > 130 ? "#1d2330" : "#ffffff";
}

/** @type {Record<string, () => [size: number[], values: object]>} */
const STARTS = {
  text: () => {
    const text = scene.side === "back" ? "{{ deck.title }}" : scene.columns[0][0]; // a back must not give its card away
    return [[40, 8], { text, size: 12, colour: contrast(), align: "center", valign: "middle" }];
  },
  picture: () => {
    const own = { src: "{{ card.image }}", fit: "{{ card.fit }}", focus: "{{ card.focus }}", seed: "{{ card.id }}" };
    return [[25, 25], { ...(showsCard() ? own : {}), art: "emblem" }];
  },
  icon: () => [[10, 10], { icon: "star", colour: contrast() }],
  rect: () => [[25, 15], { fill: "#f2b84b" }],
  ellipse: () => [[18, 18], { fill: "#f2b84b" }],
  line: () => [[30, 0], { stroke: contrast(), stroke_width: 0.4 }],
};

const showsCard = () => scene.side === "front" && scene.columns.length > 1;

/** @param {string} type */
function add(type) {
  if (!scene) return;
  sheet.focus({ preventScroll: true });
  return edit("add", () => {
    const [wanted, values] = STARTS[type]();
    const share = Math.min(1, ...wanted.map((length, axis) => (0.7 * scene.size[axis]) / length));
    const size = wanted.map((length) => Math.round(length * share));
    return { type, values, box: [...size.map((length, axis) => (scene.size[axis] - length) / 2), ...size] };
  });
}

export function addButtons() {
  return Object.keys(STARTS).map((type) =>
    el("button", { "aria-label": `Add ${TYPE_NAMES[type].toLowerCase()}`, onclick: () => add(type) }, symbol(type), TYPE_NAMES[type]),
  );
}
