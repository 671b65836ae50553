// The questions that a step needs answered. Each gives that step, or null if it was cancelled.
import { el, field, options } from "../shared/dom.js";

/** @typedef {import("./board.js").Board} Board */

/**
 * @param {string} title
 * @param {string} yes the words on the button that agrees
 * @param {HTMLElement[]} controls
 * @returns {Promise<boolean>}
 */
function agreed(title, yes, controls) {
  const cancel = el("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const buttons = el("div", { class: "row" }, el("button", { class: "primary", value: "yes" }, yes), cancel);
  const form = el("form", { method: "dialog", class: "stack" }, el("h2", {}, title), controls, buttons);
  const dialog = document.body.appendChild(el("dialog", { "aria-label": title }, form));
  dialog.showModal();
  dialog.querySelector("input")?.select();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

/** @param {import("./board.js").Seated} seat */
export async function askFortitude({ number, name, fortitude }) {
  const input = el("input", { required: true, pattern: "[+\\-]?[0-9]{1,4}", autocomplete: "off", value: fortitude });
  if (!(await agreed(name, "Set", [field("Fortitude: a number, or a change such as +5", input)]))) return null;
  return { do: "fortitude", who: [number], value: Number(input.value) + (/^[+-]/.test(input.value) ? fortitude : 0) };
}

export async function askLatecomer() {
  const input = el("input", { required: true, maxlength: 200 });
  const note = el("p", { class: "muted" }, "They take the last number. Nobody else’s changes.");
  return (await agreed("Add a latecomer", "Add", [field("Name", input), note])) ? { do: "add", name: input.value } : null;
}

/** @param {Board} board */
export async function askElimination({ ring, active }) {
  const boxes = ring.map(({ number }) => el("input", { type: "checkbox", value: number }));
  const by = el("select");
  const chosen = () => boxes.filter((box) => box.checked).map((box) => Number(box.value));
  const offerEarners = () => {
    const rivals = ring.filter(({ number }) => !chosen().includes(number));
    const earners = options(rivals.map(({ number, name }) => [String(number), name]), by.options.length ? by.value : String(active?.number));
    by.replaceChildren(...options([["", "Nobody"]]), ...earners);
    boxes[0]?.setCustomValidity(chosen().length ? "" : "Tick who is out.");
  };
  offerEarners();
  const labels = ring.map(({ name }, place) => el("label", {}, boxes[place], name));
  const who = el("fieldset", { onchange: offerEarners }, el("legend", {}, "Who is out"), labels);
  if (!(await agreed("Put out", "Put out", [who, field("Who earns the reward", by)]))) return null;
  return { do: "out", who: chosen(), by: by.value ? Number(by.value) : null };
}
