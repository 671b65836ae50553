// The options of a build. A blank one is left to the deck.
import { el, field, fill, find, languageName, options } from "../shared/dom.js";

/**
 * @typedef {object} PrintOption
 * @property {string} name
 * @property {"float" | "int" | "bool" | "str"} type
 * @property {string} label
 * @property {string[]} kinds that it bears on; none for all
 * @property {boolean} isCommon
 * @property {boolean} isStored deck.toml can keep it
 * @property {string | number | boolean | number[] | null} usual what the deck gets without it
 * @property {string} example
 * @property {string[] | null} choices the only values
 * @property {string[] | null} suggestions
 */

const form = find("#choices", HTMLFormElement);

/** @type {{option: PrintOption, input: HTMLInputElement | HTMLSelectElement, label: HTMLElement}[]} */
let rows = [];
let shown = "";

/**
 * @param {PrintOption[]} offered
 * @param {Record<string, unknown>} values
 */
export function showOptions(offered, values) {
  if (shown === (shown = JSON.stringify(offered))) return;
  rows = offered
    .filter((option) => option.choices?.length !== 0)
    .map((option) => {
      const input = control(option, String(values[option.name] ?? ""));
      const label = field(option.label, input);
      if (option.suggestions) {
        label.append(el("datalist", { id: `${option.name}-list` }, option.suggestions.map((value) => el("option", { value }))));
      }
      return { option, input, label };
    });
  for (const [selector, isCommon] of Object.entries({ "#common": true, "#more": false })) {
    fill(find(selector), rows.filter(({ option }) => option.isCommon === isCommon).map(({ label }) => label));
  }
}

/**
 * Diagnostics that name an option by its label on this page, in place of its flag on the command line.
 * @param {import("../shared/messages.js").Diagnostic[]} diagnostics
 */
export function withLabels(diagnostics) {
  const labels = new Map(rows.map(({ option }) => [`--${option.name.replaceAll("_", "-")}`, `“${option.label.replace(/ \(.*/, "")}”`]));
  const reworded = (/** @type {string} */ words) => words.replace(/--[a-z-]+/g, (flag) => labels.get(flag) ?? flag);
  return diagnostics.map((each) => ({ ...each, message: reworded(each.message), hint: each.hint && reworded(each.hint) }));
}

/**
 * @param {PrintOption} option
 * @param {string} value
 */
function control({ name, type, usual, example, choices, suggestions }, value) {
  if (type === "bool") {
    const blank = usual === null ? "Automatic" : `Usual: ${usual ? "yes" : "no"}`;
    return el("select", { name }, options([["", blank], ["true", "Yes"], ["false", "No"]], value));
  }
  if (choices) {
    const blank = usual === null ? (name === "component" ? "All" : "The deck’s own") : `Usual: ${usual}`;
    /** @type {[string, string][]} */
    const labelled = choices.map((choice) => [choice, name === "language" ? languageName(choice) : choice]);
    return el("select", { name }, options([["", blank], ...labelled], value));
  }
  const placeholder = usual ?? (example || "Automatic");
  const kind = type === "str" ? { list: suggestions && `${name}-list` } : { type: "number", step: type === "float" && "any" };
  return el("input", { name, value, placeholder, ...kind });
}

/** The chosen kind's radio button. */
export function chosenKind() {
  return find("[name=kind]:checked", HTMLInputElement, form);
}

/** Show the options that bear on the chosen kind, and return those that are filled in. */
export function readOptions() {
  /** @type {Record<string, string | number | boolean>} */
  const values = {};
  for (const { option, input, label } of rows) {
    label.hidden = option.kinds.length > 0 && !option.kinds.includes(chosenKind().value);
    const typed = input.value.trim();
    if (label.hidden || !typed) continue;
    values[option.name] = option.type === "str" ? typed : option.type === "bool" ? typed === "true" : Number(typed);
  }
  return values;
}

/** Whether any option that is filled in could be kept in deck.toml. */
export function canKeep() {
  const values = readOptions();
  return rows.some(({ option }) => option.isStored && option.name in values && values[option.name] !== option.usual);
}
