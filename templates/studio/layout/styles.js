// The inspector's sections for each type of element: what it shows, and how it looks.
import { el, field, options } from "../shared/dom.js";
import { chooseFiles } from "../shared/drop.js";
import { uploadPicture } from "../shared/picture_upload.js";
import { rounded } from "./geometry.js";
import { choices, readChoices, scene } from "./scene.js";

/** @typedef {import("./controls.js").Controls} Controls */
/** @typedef {import("../shared/dom.js").Child} Child */

const OWN_PICTURE = "{{ card.image }}";
/** A text that is refused stays in its field, to be mended. */
let lastTyped = { id: "", stamp: "", text: "" };

/** @type {(values: string[]) => [string, string][]} */
const plain = (values) => values.map((each) => [each, each]);

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const section = (title, ...children) => el("section", {}, el("h3", {}, title), children);

/** @param {Controls} controls */
function words(controls) {
  const written = controls.layer.written.text;
  const isBound = scene.columns.some(([template]) => template === written);
  const own = isBound ? controls.value("text") || "Text" : written;
  const column = el("select", { id: "column", "aria-label": "Column" }, options([["", "None: as typed below"], ...scene.columns], isBound ? written : ""));
  column.addEventListener("change", () => controls.set({ text: column.value || own }));
  const isRefused = lastTyped.id === controls.layer.id && lastTyped.stamp === scene.stamp;
  const typed = el("textarea", { rows: 2 }, isRefused ? lastTyped.text : written);
  typed.addEventListener("change", () => {
    lastTyped = { id: controls.layer.id, stamp: scene.stamp, text: typed.value };
    return controls.set({ text: typed.value }).then(() => (lastTyped.id = ""));
  });
  const bound = field("Column", column);
  bound.classList.add("wide");
  return section("Words", bound, !isBound && controls.labelled("Text", "text", typed, "wide"), controls.flag("Read markup", "markup"), controls.flag("Italic", "italic"));
}

/** @param {Controls} controls */
function lettering(controls) {
  const fonts = [...new Set([...scene.fonts, ...choices.fontFiles, ...choices.installedFonts])].filter((each) => each !== "sans");
  const weight = controls.value("weight") ?? (controls.value("bold") === true ? "bold" : "regular");
  const printed = controls.drawing?.printedSize;
  const align = String(controls.value("align") ?? "left").replace("centre", "center").replace("start", "left");
  return section(
    "Type",
    controls.choice("Font", "font", [["sans", scene.fonts.includes("sans") ? "sans" : "Source Sans"], ...plain(fonts)]),
    controls.choice("Weight", "weight", plain(["light", "regular", "semibold", "bold", "black"]), weight),
    controls.number("Size, pt", "size", 9 * scene.scale, { min: 1, max: 500 }),
    controls.number("At least", "min_size", 6 * Math.min(scene.scale, 1), { min: 1, max: 500 }),
    controls.colour("Colour", "colour", "#000000"),
    printed && printed < (controls.value("size") ?? 9 * scene.scale) - 0.05 ? el("small", { class: "wide" }, `On this card it shrinks to ${rounded(printed)} pt.`) : null,
    controls.buttons("Align", "align", ["left", "center", "right", "justify"], align),
    controls.buttons("Up and down", "valign", ["top", "middle", "bottom"], String(controls.value("valign") ?? "top").replace(/cent\w+/, "middle")),
  );
}

/** @param {Controls} controls */
async function choosePicture(controls) {
  const [file] = await chooseFiles({ accept: "image/*,.heic" });
  const src = await uploadPicture("/api/layout/picture", file);
  if (src) await controls.set({ src }).then(readChoices);
}

/** @param {Controls} controls */
function picture(controls) {
  /** @type {[string, string][]} */
  const sources = [["", "Drawn art"], [OWN_PICTURE, "Each card’s own picture"], ...plain(choices.pictures)];
  return section(
    "Picture",
    controls.choice("Shows", "src", sources, controls.layer.written.src ?? "", "wide"),
    el("button", { id: "upload", class: "wide", onclick: () => choosePicture(controls) }, "Choose a file…"),
    controls.choice("Fit", "fit", [["cover", "Fill the box"], ["contain", "Show it whole"], ["extend", "Extend its edges"]]),
    controls.number("Corners", "radius", 0),
  );
}

/** @param {Controls} controls */
function shape(controls) {
  const { type } = controls.layer;
  return section(
    "Paint",
    type !== "line" && controls.colour("Fill", "fill"),
    controls.colour("Stroke", "stroke", type === "line" ? "#000000" : undefined),
    controls.number("Thickness", "stroke_width", 0.25 * scene.scale),
    type === "rect" && controls.number("Corners", "radius", 0),
  );
}

/**
 * @param {Controls} controls
 * @returns {HTMLElement[]}
 */
export function styleSections(controls) {
  switch (controls.layer.type) {
    case "text":
      return [words(controls), lettering(controls)];
    case "picture":
      return [picture(controls)];
    case "icon":
      return [section("Icon", controls.choice("Icon", "icon", plain(scene.icons)), controls.colour("Colour", "colour"))];
    case "group":
      return [];
    default:
      return [shape(controls)];
  }
}
