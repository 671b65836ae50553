// Playing by keyboard. Tab and Enter do everything; these are the short ways.
import { find } from "../shared/dom.js";

const ARROWS = new Map([["ArrowLeft", -1], ["ArrowUp", -1], ["ArrowRight", 1], ["ArrowDown", 1]]);
const BUTTONS = new Map([["u", "#undo"], ["h", "#hint"]]);

/** @param {() => void} deselect */
export function listenToKeys(deselect) {
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input:not([type=checkbox]), select, #log, .notes");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || find("#room").hidden || document.querySelector("dialog[open]")) return;
    const [step, button] = [ARROWS.get(event.key), BUTTONS.get(event.key.toLowerCase())];
    if (step) moveFocus(step);
    else if (button) find(button).click();
    else if (event.key === "Escape") deselect();
    else if (event.key !== "Enter" || !event.repeat) return; // held down, it would open the next person's hand
    event.preventDefault();
  });
}

/**
 * Go round the things that can be acted on.
 * @param {number} step
 */
function moveFocus(step) {
  const all = [...document.querySelectorAll("#felt :is(.playable, [draggable=true]), #prompt button:enabled")];
  const at = all.findIndex((each) => each === document.activeElement);
  const next = all.at((at < 0 && step < 0 ? -1 : at + step) % all.length);
  if (next instanceof HTMLElement) next.focus();
}

/**
 * Redraw, and leave the focus on the same control; or if that has gone, on the first thing to do.
 * @param {() => void} draw
 */
export function keepingFocus(draw) {
  const id = document.activeElement?.id;
  draw();
  const active = document.activeElement;
  if (active !== document.body && !active?.matches(":disabled") && active?.checkVisibility()) return;
  const same = id ? document.getElementById(id) : null;
  const next = same?.checkVisibility() && !same.matches(":disabled, .choice") ? same : document.querySelector("#prompt button:enabled");
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}
