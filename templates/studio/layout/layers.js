// The list of the side's elements, from the front to the back. Only the groups around the selection are open.
import { el, fill, find } from "../shared/dom.js";
import { drawingsOf, isWithin, layerOf, parentId, scene, select, selected, selectedDrawing } from "./scene.js";
import { sheet, showHover } from "./stage.js";
import { symbol } from "./symbols.js";

/** @typedef {import("./scene.js").Layer} Layer */

/** @type {Record<string, string>} */
export const TYPE_NAMES = {
  text: "Text", picture: "Picture", rect: "Rectangle", ellipse: "Ellipse", line: "Line",
  polygon: "Polygon", path: "Path", icon: "Icon", group: "Group",
};

const list = find("#layers");

/**
 * What a designer would call a layer: its column, its words, its part, or else its type.
 * @param {Layer} layer
 * @returns {string}
 */
export function nameOf({ id, type, written }) {
  const inner = !written.part && type === "group" && scene.layers.find((each) => parentId(each.id) === id && ["text", "icon"].includes(each.type));
  if (inner) return `Group with ${nameOf(inner)}`;
  const column = scene.columns.find(([template]) => template === written.text)?.[1];
  const values = (id === selected ? selectedDrawing() : drawingsOf(id)[0])?.values ?? {};
  const words = values.text?.replaceAll("**", "").trim() || /(?:card|deck|stat)\.(\w+)/.exec(written.text)?.[1];
  const own = (written.part ?? values.icon)?.replaceAll("_", " ").replace(/^./, (/** @type {string} */ first) => first.toUpperCase());
  return (column || words || own || TYPE_NAMES[type]).slice(0, 60);
}

export function showLayers() {
  const shown = scene.layers.filter(({ id }) => !parentId(id) || isWithin(selected, parentId(id)));
  fill(list, shown.map(row));
  list.setAttribute("aria-activedescendant", selected && `layer-${selected}`);
  if (list.scrollHeight > list.clientHeight) list.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
}

/** @param {Layer} layer */
function row(layer) {
  const { id, type, written } = layer;
  const drawings = drawingsOf(id);
  const depth = id.split(".").length - 1;
  const isAbsent = !drawings.some((each) => each.hasInk || type === "group");
  const isFlawed = scene.drawings.some((each) => each.isFlawed && isWithin(each.id, id));
  const attributes = {
    id: `layer-${id}`,
    role: "treeitem",
    class: `${isAbsent ? "is-absent" : ""} ${isFlawed ? "is-flawed" : ""}`,
    style: `--depth: ${depth}`,
    title: isAbsent && "Not on this card",
    "aria-level": depth + 1,
    "aria-selected": String(id === selected),
    "aria-expanded": type === "group" && String(isWithin(selected, id)),
    onclick: () => select(id),
    onpointerenter: () => showHover(drawings[0]),
    onpointerleave: () => showHover(),
  };
  const tags = [written.part && "part", written.for && "repeat"].filter(Boolean).join(", ");
  return el("li", attributes, symbol(type), el("span", {}, nameOf(layer)), el("small", {}, tags));
}

/** @param {string} id */
function idsIn(id) {
  return scene.layers.flatMap((each) => (parentId(each.id) === id ? [each.id] : []));
}

list.addEventListener("keydown", (event) => {
  if (!scene) return;
  const beside = idsIn(parentId());
  const place = beside.indexOf(selected);
  /** @type {Record<string, string | undefined>} */
  const moves = { ArrowDown: beside[place + 1], ArrowUp: beside[place - 1], ArrowRight: idsIn(selected)[0], ArrowLeft: parentId() };
  if (event.key === "Enter" && layerOf()) sheet.focus();
  if (!(event.key in moves)) return;
  event.preventDefault();
  select(moves[event.key] || selected);
});
