// The plain table: click a card or a pile's name, then say what to do with it. A card can also be dragged.
import { el, plural } from "../shared/dom.js";
import { cardButton, fan, showCards } from "./card.js";

/** @typedef {import("./types.js").PlainTable} PlainTable */
/** @typedef {{pile: number, card: number | null}} Held a card by its index from the bottom, or with null a whole pile */

const manner = { faceDown: false, under: false, count: 5 }; // these outlast a move

export class PlainView {
  /**
   * @param {PlainTable} table
   * @param {import("./types.js").Act} act
   * @param {() => void} redraw
   * @param {Held | null} [before] what was selected before the last action
   */
  constructor(table, act, redraw, before) {
    this.table = table;
    this.act = act;
    this.redraw = redraw;
    const pile = before && table.piles[before.pile];
    /** @type {Held | null} A stack stays selected, so that one can draw again. */
    this.held = before && pile?.size && !pile.isSpread ? { pile: before.pile, card: before.card === null ? null : pile.size - 1 } : null;
    /** @type {Held | null} */
    this.dragged = null;
  }

  /** @param {Held | null} held */
  hold(held) {
    this.held = held && (held.pile !== this.held?.pile || held.card !== this.held.card) ? held : null;
    this.redraw();
  }

  /**
   * @param {Held} from
   * @param {number} to
   */
  move(from, to) {
    return this.act("arrange", { action: "move", ...from, to, faceDown: manner.faceDown, under: manner.under });
  }

  feltParts() {
    const { piles, viewer } = this.table;
    const boxes = (/** @type {(seat: number | null) => boolean} */ test) => piles.flatMap(({ seat }, at) => (test(seat) ? [this.pileBox(at)] : []));
    const hand = (/** @type {HTMLElement} */ box, kind = "") => el("section", { class: `seat ${kind}` }, box);
    return [
      el("div", { class: "rivals" }, boxes((seat) => seat !== null && seat !== viewer).map((box) => hand(box))),
      el("div", { class: "middle", ...this.dropZone(piles.length) }, el("div", { class: "piles" }, boxes((seat) => seat === null))),
      ...boxes((seat) => seat !== null && seat === viewer).map((box) => hand(box, "own")),
    ];
  }

  /** @param {number} to */
  dropZone(to) {
    return {
      ondragover: (/** @type {Event} */ event) => this.dragged && event.preventDefault(),
      ondrop: (/** @type {Event} */ event) => {
        event.preventDefault();
        event.stopPropagation();
        return this.dragged && this.move(this.dragged, to);
      },
    };
  }

  /** @param {number} pile */
  pileBox(pile) {
    const { label, seat, size, isSpread, cards } = this.table.piles[pile];
    const isOwn = seat !== null && seat === this.table.viewer;
    /** @param {number | null} card */
    const handle = (card) => ({
      id: `pile-${pile}-${card === null ? "all" : isSpread ? card : "top"}`,
      "aria-pressed": String(this.held?.pile === pile && this.held.card === card),
      draggable: "true",
      onclick: () => this.hold({ pile, card }),
      ondragstart: () => (this.dragged = { pile, card }),
      ondragend: () => (this.dragged = null),
    });
    const buttons = cards.map((face, at) => cardButton(face, { class: `card ${isOwn && face.isUp ? "shown" : ""}`, ...handle(size - cards.length + at) }));
    const look = () => this.act("arrange", { action: "look", pile });
    return el(
      "div",
      { class: `pile ${isOwn ? "held" : ""}`, role: "group", "aria-label": label, ...this.dropZone(pile) },
      el("div", { class: "cards" }, size ? fan(buttons, !isSpread && size > 1 ? "stacked" : "") : el("span", { class: "face vacant", style: this.table.back.style })),
      el(
        "div",
        { class: "row" },
        el("button", { class: "label", ...handle(null) }, label, " · ", el("b", {}, size)),
        seat !== null && el("button", { id: `look-${pile}`, class: "label look", onclick: look }, isOwn ? "Hide" : "Look"),
      ),
    );
  }

  promptParts() {
    const { held, table } = this;
    if (!held) return [el("h2", {}, "A plain table"), el("p", { class: "muted" }, "Click a card, or a pile’s name, to do something with it. You can also drag either.")];
    const { label, size, isSpread, cards } = table.piles[held.pile];
    const face = held.card === null ? null : cards[held.card - size + cards.length];
    /** @type {(words: string, action: string, values?: object) => HTMLElement} */
    const button = (words, action, values) => el("button", { id: `do-${words}`, disabled: !size, onclick: () => this.act("arrange", { ...held, action, ...values }) }, words);
    const hand = table.piles.findIndex(({ seat }) => seat !== null && seat === table.viewer);
    const count = el("input", { id: "deal-count", type: "number", min: 1, value: manner.count, required: true, oninput: () => (manner.count = count.valueAsNumber) });
    const deal = (/** @type {Event} */ event) => (event.preventDefault(), this.act("arrange", { action: "deal", pile: held.pile, count: manner.count }));
    /** @type {(key: "faceDown" | "under", words: string) => HTMLElement} */
    const flag = (key, words) => el("label", {}, el("input", { type: "checkbox", checked: manner[key], onchange: () => (manner[key] = !manner[key]) }), words);
    const places = [...table.piles.map((pile) => pile.label), "A new pile"];
    const isOfPile = !face || !isSpread;
    return [
      el("h2", {}, face ? (face.name ?? `A card of ${label}`) : `${label}: ${plural(size, "card")}`),
      el(
        "div",
        { class: "row" },
        hand >= 0 && hand !== held.pile && button("Draw", "move", { card: held.card ?? size - 1, to: hand }),
        button("Turn over", "turn"),
        isOfPile && [button("Shuffle", "shuffle"), button(isSpread ? "Stack up" : "Spread out", "spread")],
        face && el("button", { id: "enlarge", onclick: () => showCards(face.name ?? "Face down", [face]) }, "Enlarge"),
      ),
      isOfPile && el("form", { class: "row", onsubmit: deal }, el("button", { id: "deal", disabled: !size }, "Deal"), el("label", {}, count, "to each hand")),
      el("h3", {}, face ? "Move it to" : "Move them all to"),
      el("div", { class: "row" }, places.map((place, to) => el("button", { id: `to-${to}`, disabled: !size, onclick: () => this.move(held, to) }, place))),
      el("div", { class: "row" }, flag("faceDown", "face down"), flag("under", "underneath")),
    ];
  }
}
