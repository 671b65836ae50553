// A card on the table, and the ways to see it larger.
import { el, fill, find } from "../shared/dom.js";

/** @typedef {import("./types.js").Face} Face */

/**
 * A card's picture without its bleed; or its name and text, if it has no picture.
 * @param {Face} face
 */
export function picture(face, isLarge = false) {
  const src = face.picture && (isLarge ? `${face.picture}${face.picture.includes("?") ? "&" : "?"}large` : face.picture);
  const content = src ? el("img", { src, alt: "", draggable: "false", loading: "lazy" }) : el("span", {}, el("b", {}, face.name), " ", face.about);
  const shape = face.style?.includes("--outline") ? "token" : "";
  return el("span", { class: `face ${shape}`, style: face.style }, content);
}

/**
 * A card as a button. Unless `attributes` say otherwise, a click enlarges it; a long press always does.
 * @param {Face} face
 * @param {Record<string, unknown>} [attributes]
 */
export function cardButton(face, attributes = {}) {
  const enlarge = () => showCards(face.name ?? "Face down", [face]);
  const looking = face.name && {
    onpointerenter: (/** @type {PointerEvent} */ event) => event.pointerType === "mouse" && showLoupe(face, button),
    onfocus: () => button.matches(":focus-visible") && showLoupe(face, button),
    onpointerleave: hideLoupe,
    onblur: hideLoupe,
    oncontextmenu: (/** @type {Event} */ event) => (event.preventDefault(), enlarge()),
  };
  const label = face.name ? `${face.name} ${face.about ?? ""}`.trim() : "A face-down card";
  /** @type {HTMLButtonElement} */
  const button = el("button", { class: "card", "aria-label": label, onclick: enlarge, ...looking, ...attributes }, picture(face));
  return button;
}

/**
 * Float a large copy at the edge of the table that is further from the card.
 * @param {Face} face
 * @param {HTMLElement} card
 */
function showLoupe(face, card) {
  const [loupe, felt] = [find("#loupe"), find("#felt").getBoundingClientRect()];
  fill(loupe, picture(face, true));
  loupe.hidden = false;
  const isOnLeft = card.getBoundingClientRect().left < felt.left + felt.width / 2;
  loupe.style.left = `${isOnLeft ? felt.right - loupe.offsetWidth - 16 : felt.left + 16}px`;
  loupe.style.top = `${felt.top + 16}px`;
}

export function hideLoupe() {
  find("#loupe").hidden = true;
}

/**
 * Show cards at reading size, with each one's copies counted.
 * @param {string} title
 * @param {Face[]} faces
 */
export function showCards(title, faces) {
  /** @type {Map<string, {face: Face, copies: number}>} */
  const distinct = new Map();
  for (const face of faces) {
    const key = `${face.picture} ${face.name}`;
    distinct.set(key, { face, copies: 1 + (distinct.get(key)?.copies ?? 0) });
  }
  const figures = [...distinct.values()].map(({ face, copies }) =>
    el("figure", {}, picture(face, distinct.size === 1), el("figcaption", {}, face.name, copies > 1 && ` × ${copies}`)),
  );
  showSheet(title, el("div", { class: "gallery" }, figures));
}

/**
 * A dialog, which Escape, its button or a click beside it closes.
 * @param {string} title
 * @param {HTMLElement} content
 */
export function showSheet(title, content) {
  hideLoupe();
  const close = el("button", { class: "push", onclick: () => dialog.close() }, "Close");
  const body = el("div", { class: "stack" }, el("header", { class: "row" }, el("h2", {}, title), close), content);
  /** @type {HTMLDialogElement} */
  const dialog = el("dialog", { class: "sheet", "aria-label": title, onclose: () => dialog.remove() }, body);
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  document.body.appendChild(dialog).showModal();
}

/**
 * Cards side by side, which overlap as far as they must to fit.
 * @param {HTMLElement[]} cards
 */
export function fan(cards, kind = "") {
  return el("div", { class: `fan ${kind}` }, cards.map((card) => el("span", { class: "slot" }, card)));
}
