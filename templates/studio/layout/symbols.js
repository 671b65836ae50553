// SVG elements, and the page's small pictures, each drawn on a square of 16.

/** @type {Record<string, string>} */
const SYMBOLS = {
  text: "M3 5V3h10v2M8 3v10M6 13h4",
  picture: "M2 3h12v10H2zM2 11l4-4 3 3 2-2 3 3",
  rect: "M2.5 3.5h11v9h-11z",
  ellipse: "M2.5 8a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0",
  line: "M3 13L13 3",
  polygon: "M8 2l6 4.5L11.7 13.5H4.3L2 6.5z",
  path: "M2 12C5-3 10 19 14 4",
  icon: "M8 2l1.8 4 4.2.4-3.2 2.9 1 4.2L8 11.3l-3.8 2.2 1-4.2L2 6.4 6.2 6z",
  group: "M2 13V3.5h4.5l1.5 2h6V13z",
  left: "M2 4h12M2 8h7M2 12h10",
  center: "M2 4h12M4.5 8h7M3 12h10",
  right: "M2 4h12M7 8h7M4 12h10",
  justify: "M2 4h12M2 8h12M2 12h12",
  top: "M2 2.5h12M8 13V6M5.5 8.5L8 6l2.5 2.5",
  middle: "M2 8h12M8 1.5v4M8 10.5v4",
  bottom: "M2 13.5h12M8 3v7M5.5 7.5L8 10l2.5-2.5",
};

/**
 * As `el`, for SVG.
 * @param {string} tag
 * @param {Record<string, unknown>} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.append(...children);
  return element;
}

/** @param {string} key a type of element, or an alignment */
export function symbol(key) {
  return svg("svg", { class: "symbol", viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: SYMBOLS[key] }));
}
