// What each column was taken for, with the controls that correct it.
import { inOrder, post, refused } from "../shared/api.js";
import { el, field, options, plural } from "../shared/dom.js";

/**
 * @typedef {object} Column
 * @property {string} header
 * @property {string} key
 * @property {string} role a key of ROLES, or "derived" for a stat that is worked out from others
 * @property {string[]} samples
 * @property {{unit: string, best: string} | null} stat
 *
 * @typedef {object} Component
 * @property {string} key
 * @property {string} label
 * @property {string | null} table its path
 * @property {number} cards
 * @property {boolean} takesStats
 * @property {boolean} takesShown
 * @property {Column[]} columns
 *
 * @typedef {object} Guesses
 * @property {string} title
 * @property {string | null} game null if it is not for the user to choose
 * @property {[string, string][]} games those to choose from, each with its label
 * @property {string[]} units
 * @property {Component[]} components
 */

const ROLES = {
  name: "Name",
  subtitle: "Subtitle",
  text: "Text",
  stat: "Stat",
  count: "Copies",
  image: "Picture",
  back: "Picture of the back",
  id: "Id",
  shown: "Printed under the text",
  other: "Other",
};

/**
 * A control that saves each change, and goes back to what it showed if the change is refused.
 * @template {HTMLInputElement | HTMLSelectElement} Control
 * @param {Control} control
 * @param {string} what the route, under /api/start
 * @param {string} name of the control's value
 * @param {object} [values] to send with it
 */
function saving(control, what, name, values = {}) {
  const before = control.value;
  // The arrow keys would step through a closed menu, and save each choice on the way.
  control.addEventListener("keydown", (event) => {
    if (!(control instanceof HTMLSelectElement && event instanceof KeyboardEvent && event.key.startsWith("Arrow"))) return;
    control.showPicker();
    event.preventDefault();
  });
  control.addEventListener("change", async () => {
    control.setAttribute("value", control.value); // it is no longer half typed
    const change = { ...values, [name]: control.value };
    try {
      await inOrder(() => post(`/api/start/${what}`, change));
      document.querySelector("#toasts [role=alert]")?.remove();
    } catch (error) {
      control.setAttribute("value", (control.value = before));
      refused(error);
    }
  });
  return control;
}

/**
 * @param {Component} component
 * @param {Column} column
 * @param {number} index
 */
function row({ key: component, takesStats, takesShown }, { header, key, role, samples, stat }, index) {
  /** @type {Record<string, boolean>} */
  const isOffered = { stat: takesStats, shown: takesShown };
  const roles = Object.entries(ROLES).filter(([each]) => each === role || (isOffered[each] ?? true));
  /** @param {string} what */
  const named = (what) => ({ id: `${what.replace(/\W/g, "")}-${index}`, "aria-label": `${header}: ${what}` });
  const roleControl =
    role === "derived"
      ? el("button", { ...named("remove"), onclick: () => inOrder(() => post("/api/start/stat", { key, remove: true })) }, "Worked out: remove")
      : saving(el("select", { ...named("used as"), class: role !== "other" && "has-role" }, options(roles, role)), "role", "role", { component, header });
  const ways = stat && options([["high", "Higher wins"], ["low", "Lower wins"]], stat.best);
  return el(
    "tr",
    {},
    el("th", { scope: "row" }, header),
    el("td", { class: "samples" }, samples.join("  ·  ")),
    el("td", {}, roleControl),
    el("td", {}, stat && saving(el("input", { ...named("unit"), value: stat.unit, list: "units", placeholder: "None", maxlength: 40 }), "stat", "unit", { key })),
    el("td", {}, ways && saving(el("select", named("which wins"), ways), "stat", "best", { key })),
  );
}

/**
 * @param {Guesses} guesses
 * @param {Component} component the one to show
 * @param {(key: string) => void} showComponent
 */
export function guessesForm({ title, game, games, units, components }, component, showComponent) {
  const { table } = component;
  const parts = el(
    "select",
    { id: "component", onchange: () => showComponent(parts.value) },
    options(components.map(({ key, label }) => [key, label]), component.key),
  );
  const hasStats = component.columns.some(({ stat }) => stat);
  const headings = ["Column", "First cells", "Used as", hasStats ? "Unit" : "", hasStats ? "In a contest" : ""];
  const isUnprinted = component.takesStats && component.takesShown && component.columns.some(({ role }) => role === "other");
  const advice = `Correct any column that was taken wrongly.${isUnprinted ? " Most looks leave out one that is Other." : ""}`;
  return [
    el(
      "header",
      {},
      el("div", {}, el("h2", {}, plural(component.cards, "card")), table && el("p", { class: "muted" }, advice)),
      el(
        "div",
        { class: "row" },
        components.length > 1 && field("Component", parts),
        field("Title", saving(el("input", { id: "deck-title", value: title, maxlength: 200 }), "title", "title")),
        game && field("Game", saving(el("select", { id: "game" }, options(games, game)), "game", "game")),
      ),
    ),
    table &&
      el(
        "div",
        { class: "scrolls" },
        el(
          "table",
          {},
          el("thead", {}, el("tr", {}, headings.map((words) => el("th", { scope: "col" }, words)))),
          el("tbody", {}, component.columns.map((column, index) => row(component, column, index))),
        ),
      ),
    table && el("p", { class: "muted" }, "To change the cards, open ", el("code", {}, table), " in your spreadsheet program, and save it."),
    el("datalist", { id: "units" }, units.map((value) => el("option", { value }))),
  ];
}
