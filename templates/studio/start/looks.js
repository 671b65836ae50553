// The looks to choose from.
import { inOrder, post, refused } from "../shared/api.js";
import { el } from "../shared/dom.js";

/** @typedef {{name: string, isChosen: boolean, pictures: string[]}} Look */

/**
 * @param {Look[]} looks
 * @param {string} component
 */
export function lookButtons(looks, component) {
  if (!looks.length) return el("p", { class: "muted" }, "The looks will show once the deck’s errors are mended.");
  return looks.map(({ name, isChosen, pictures }, index) =>
    el(
      "button",
      { id: `look-${index}`, "aria-pressed": String(isChosen), onclick: () => inOrder(() => post("/api/start/look", { component, name })).catch(refused) },
      pictures.map((src) => el("img", { src, alt: "" })),
      el("span", {}, name.includes(".") ? `Your own: ${name}` : name[0].toUpperCase() + name.slice(1).replaceAll("-", " ")),
    ),
  );
}
