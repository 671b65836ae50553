// Telling the user things, and asking.
import { el, find, plural } from "./dom.js";

/**
 * @typedef {object} Diagnostic
 * @property {"error" | "warning" | "note"} severity
 * @property {string} code
 * @property {string} message
 * @property {string} [label]
 * @property {string} [place]
 * @property {string | null} [hint]
 */

const toasts = find("#toasts");

/** @typedef {{error: number, warning: number, note: number}} Counts */

/**
 * As in "1 error, 2 notes". It is empty if there are none.
 * @param {Counts} counts
 */
export function tally(counts) {
  const { error, warning, note } = counts;
  return Object.entries({ error, warning, note }).flatMap(([severity, count]) => (count ? [plural(count, severity)] : [])).join(", ");
}

/**
 * @param {Diagnostic[]} diagnostics
 * @param {Counts} [counts] with those that were left out
 */
export function diagnosticList(diagnostics, counts) {
  const items = diagnostics.map(({ severity, label, place, message, hint }) =>
    el(
      "li",
      { class: severity },
      label ? el("p", {}, el("b", {}, label), " ", place) : null,
      el("p", {}, message),
      hint ? el("p", { class: "muted" }, `hint: ${hint}`) : null,
    ),
  );
  const more = counts ? counts.error + counts.warning + counts.note - items.length : 0;
  return el("ul", { class: "diagnostics", hidden: !items.length }, items, more > 0 && el("li", {}, `and ${more} more`));
}

/**
 * Float a message over the page, in place of the last. Words go after a while; diagnostics stay until dismissed.
 * @param {string | Diagnostic[]} message
 */
export function toast(message) {
  const isWords = typeof message === "string";
  const box = el(
    "div",
    { class: "toast", role: isWords ? "status" : "alert" },
    isWords ? el("p", {}, message) : diagnosticList(message),
    el("button", { class: "quiet", "aria-label": "Dismiss", onclick: () => box.remove() }, "×"),
  );
  toasts.replaceChildren(box);
  const dialog = [...document.querySelectorAll("dialog:modal")].at(-1); // which would cover it
  dialog?.addEventListener("close", () => document.body.append(toasts), { once: true });
  (dialog ?? document.body).append(toasts);
  if (isWords) setTimeout(() => box.remove(), 5000);
}

/**
 * Ask in a dialog what to do.
 * @param {string} question
 * @param {string[]} answers the words on the buttons after Cancel; the last is the one to recommend
 * @returns {Promise<string>} the answer, which is empty for Cancel or Escape
 */
export function ask(question, ...answers) {
  const buttons = [el("button", {}, "Cancel"), ...answers.map((value) => el("button", { class: value === answers.at(-1) && "primary", value }, value))];
  const form = el("form", { method: "dialog", class: "stack" }, el("p", {}, question), el("div", { class: "row" }, buttons));
  const dialog = document.body.appendChild(el("dialog", { "aria-label": question }, form));
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}
