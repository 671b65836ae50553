// Building elements. Nothing here parses HTML, so users' text stays text.

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * An element, as in `el("button", { class: "primary", onclick: save }, "Save")`.
 * A function is a listener. Any other value is an attribute, which false, null and undefined leave out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), (event) => value(event));
    else if (isPresent(value)) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replace an element's children.
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function fill(parent, ...children) {
  const present = children.flat().filter(isPresent);
  parent.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * As `fill`; but if a control within had the focus, the new one with its id gets it.
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function refill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement?.id;
  fill(parent, ...children);
  if (focused) document.getElementById(focused)?.focus();
}

/** @param {unknown} value */
function isPresent(value) {
  return value !== false && value !== null && value !== undefined;
}

/**
 * The element that must be there, as in `find("#search", HTMLInputElement)`.
 * @template {Element} [Kind=HTMLElement]
 * @param {string} selector
 * @param {new () => Kind} [kind]
 * @param {ParentNode} [within]
 * @returns {Kind}
 */
export function find(selector, kind, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`The page has no ${selector}`);
  return /** @type {Kind} */ (element);
}

/**
 * A control under its label.
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return el("label", { class: "field" }, el("span", {}, label), control);
}

/**
 * The options of a `select`.
 * @param {[value: string, label: string][]} choices
 * @param {string} [chosen]
 */
export function options(choices, chosen) {
  return choices.map(([value, label]) => el("option", { value, selected: value === chosen }, label));
}

/**
 * @param {number} count
 * @param {string} one
 */
export function plural(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** @param {string} code such as "es" or "pt-BR" */
export function languageName(code) {
  return new Intl.DisplayNames("en", { type: "language" }).of(code) ?? code;
}
