// The inspector's controls. Each shows one key of a layer, and saves it when it is changed.
import { el, field, options } from "../shared/dom.js";
import { rounded } from "./geometry.js";
import { edit } from "./scene.js";
import { symbol } from "./symbols.js";

export class Controls {
  /**
   * @param {import("./scene.js").Layer} layer
   * @param {import("./scene.js").Drawing | undefined} drawing on this card
   */
  constructor(layer, drawing) {
    this.layer = layer;
    this.drawing = drawing;
  }

  /** @param {string} key */
  value(key) {
    return this.drawing?.values[key] ?? this.layer.written[key];
  }

  /** @param {object} values */
  set(values) {
    return edit("set", { values }, this.layer.id);
  }

  /**
   * A control under its label, which says so if the file works the value out.
   * @param {string} label
   * @param {string} key
   * @param {HTMLElement} control
   */
  labelled(label, key, control, width = "") {
    const written = this.layer.written[key];
    const isWorkedOut = String(written).includes("{") || (control.matches("[type=number]") && typeof written === "string");
    const isOneControl = control.matches("input, select, textarea");
    const box = isOneControl ? field(label, control) : el("div", { class: "field", role: "group", "aria-label": label }, el("span", {}, label), control);
    if (isOneControl) Object.assign(control, { id: `key-${key}`, ariaLabel: label });
    if (width) box.classList.add(width);
    if (isWorkedOut && !["text", "src"].includes(key)) {
      box.title = `Worked out as ${written}. A change here replaces that.`;
      box.firstElementChild?.append(" ƒ");
    }
    return box;
  }

  /**
   * @param {string} label
   * @param {string} key
   * @param {number} usual if the layer has no such key
   * @param {{min?: number, max?: number}} range
   */
  number(label, key, usual, range = { min: 0 }) {
    const value = this.value(key) ?? usual;
    return this.labelled(label, key, numberInput(value, range, (typed) => this.set({ [key]: typed })), "narrow");
  }

  /**
   * A value that is not among the choices is added to them.
   * @param {string} label
   * @param {string} key
   * @param {[value: string, label: string][]} choices
   * @param {string} value
   */
  choice(label, key, choices, value = this.value(key) || choices[0][0], width = "") {
    const known = choices.some(([each]) => each === value);
    const select = el("select", { onchange: () => this.set({ [key]: select.value }) }, options(known ? choices : [[value, value], ...choices], value));
    return this.labelled(label, key, select, width);
  }

  /**
   * @param {string} label
   * @param {string} key
   * @param {string[]} words each with a symbol
   * @param {string} value
   */
  buttons(label, key, words, value) {
    const buttons = words.map((word) => {
      const attributes = { id: `key-${key}-${word}`, title: word, "aria-label": word, "aria-pressed": String(word === value) };
      return el("button", { ...attributes, onclick: () => this.set({ [key]: word }) }, symbol(word));
    });
    return this.labelled(label, key, el("div", { class: "joined" }, buttons));
  }

  /**
   * @param {string} label
   * @param {string} key
   */
  flag(label, key) {
    const input = el("input", { id: `key-${key}`, type: "checkbox", checked: this.value(key) === true, onchange: () => this.set({ [key]: input.checked }) });
    return el("label", {}, input, label);
  }

  /**
   * A gradient has a well for each of its colours.
   * @param {string} label
   * @param {string} key
   * @param {string} [usual] if it must have a colour
   */
  colour(label, key, usual) {
    const given = [this.value(key) ?? []].flat().filter((each) => each && each !== "none");
    const colours = given.length || !usual ? given : [usual];
    const wells = colours.map((colour, index) => {
      const value = /^#[0-9a-f]{6}$/i.test(colour) ? colour : "#000000";
      const change = () => this.set({ [key]: colours.length > 1 ? [this.layer.written[key]].flat().with(index, well.value) : well.value });
      const well = el("input", { id: `key-${key}-${index}`, type: "color", value, "aria-label": index ? `${label} ${index + 1}` : label, onchange: change });
      return well;
    });
    const toggle = colours.length
      ? el("button", { id: `key-${key}`, class: "quiet", "aria-label": `No ${label.toLowerCase()}`, onclick: () => this.set({ [key]: "none" }) }, "×")
      : el("button", { id: `key-${key}`, class: "add", "aria-label": `Add ${label.toLowerCase()}`, onclick: () => this.set({ [key]: "#1d2330" }) }, "None");
    return this.labelled(label, key, el("div", { class: "colours" }, wells, !usual && toggle));
  }
}

/**
 * @param {unknown} value shown if it is a number
 * @param {{min?: number, max?: number}} range
 * @param {(typed: number) => unknown} save
 */
export function numberInput(value, range, save) {
  const shown = typeof value === "number" ? { value: rounded(value) } : { placeholder: "ƒ" };
  const input = el("input", { type: "number", step: "any", ...range, ...shown });
  input.addEventListener("change", () => input.reportValidity() && input.value && save(input.valueAsNumber));
  return input;
}
