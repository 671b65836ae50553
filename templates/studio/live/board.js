// Drawing the board: the turn, the seats, who is next, the rewards, and at the end the finishing order.
import { el, plural } from "../shared/dom.js";

/**
 * @typedef {{number: number, name: string, eliminations: number}} Entrant
 * @typedef {Entrant & {fortitude: number}} Seated
 * @typedef {object} Board as games/rumble/live/board.py makes it, with its file's name and stamp
 * @property {string} file
 * @property {string} stamp
 * @property {number} steps
 * @property {number | null} seed
 * @property {number | null} cap
 * @property {number} turn
 * @property {Entrant | null} active
 * @property {boolean} opening
 * @property {Seated[]} ring
 * @property {number} shared_fortitude
 * @property {Entrant[]} waiting
 * @property {(Entrant & {when: string}) | null} next
 * @property {(Entrant & {for: string, text: string})[]} rewards
 * @property {boolean} over
 * @property {Entrant | null} winner
 * @property {(Entrant & {place: number, by: string | null, turn: number | null})[]} finish
 * @property {string[]} news
 * @typedef {{take: (step: object) => unknown, openSeat: (seat: Seated) => unknown}} Actions
 */

const MOST_IN_A_CIRCLE = 8;

/**
 * @param {Board} board
 * @param {Actions} actions
 */
export function boardParts(board, actions) {
  if (board.over) return [finishingOrder(board)];
  const now = el("section", { id: "now" }, el("h3", {}, `Turn ${board.turn}`), headline(board.active?.name ?? ""));
  return [now, nextEntrant(board), ring(board, actions), lists(board), notices(board, actions)];
}

/**
 * A name in the largest type that suits its length.
 * @param {string} name
 */
function headline(name) {
  return el("p", { class: `headline ${name.length > 18 ? "long" : ""}` }, el("bdi", {}, name));
}

/** @param {Entrant} entrant */
function named({ number, name }) {
  return [el("span", { class: "number" }, number), el("bdi", { class: "name" }, name)];
}

/** @param {Board} board */
function nextEntrant({ next }) {
  if (!next) return el("section", { id: "next" }, el("h3", {}, "Next in"), el("p", { class: "when" }, "All are in."));
  const heading = el("h3", {}, `Next in: number ${next.number}`);
  return el("section", { id: "next" }, heading, headline(next.name), el("p", { class: "when" }, next.when));
}

/**
 * @param {Board} board
 * @param {Actions} actions
 */
function ring(board, { openSeat }) {
  const seats = board.ring.map((seat, place) => {
    const state = { id: `seat-${seat.number}`, "aria-current": seat.number === board.active?.number && "true" };
    const fortitude = el("span", { class: "fortitude" }, el("small", {}, "Fortitude "), seat.fortitude);
    const item = el("li", {}, el("button", { ...state, onclick: () => openSeat(seat) }, named(seat), fortitude));
    item.style.setProperty("--angle", `${place / board.ring.length - (board.ring.length === 2 ? 0.25 : 0)}turn`);
    return item;
  });
  const shared = el("p", { id: "shared" }, el("b", {}, board.shared_fortitude), el("span", {}, "Shared Fortitude"));
  const isCircle = seats.length <= MOST_IN_A_CIRCLE;
  const shape = `${isCircle ? "circle" : "rows"} ${seats.length > (isCircle ? 5 : 16) ? "crowded" : ""}`;
  return el("section", { id: "ring", class: shape }, shared, el("ol", { "aria-label": "In the ring, clockwise" }, seats));
}

/** @param {Board} board */
function lists({ waiting, finish }) {
  /** @type {(id: string, title: string, entrants: Entrant[]) => HTMLElement | false} */
  const list = (id, title, entrants) =>
    entrants.length > 0 &&
    el("div", { id }, el("h3", {}, title), el("ol", {}, entrants.map((each) => el("li", {}, named(each)))));
  return el("section", { id: "lists", tabindex: 0 }, list("waiting", "Then", waiting.slice(1)), list("gone", "Out", finish));
}

/**
 * @param {Board} board
 * @param {Actions} actions
 */
function notices(board, { take }) {
  const rewards = board.rewards.map((reward, index) =>
    el(
      "div",
      { class: "reward" },
      el("p", {}, el("b", {}, `Reward for ${reward.for}: ${reward.name} `), `${reward.text}.`),
      index === 0 && el("button", { id: "taken", onclick: () => take({ do: "reward" }) }, "Taken"),
    ),
  );
  const other = board.opening && board.ring.find((seat) => seat.number !== board.active?.number);
  const swap = other && el("button", { id: "first", onclick: () => take({ do: "first", who: [other.number] }) }, `${other.name} starts`);
  return el("section", { id: "notices" }, rewards, swap && el("div", {}, el("p", {}, "The higher Superstar value has the first turn."), swap));
}

/** @param {Board} board */
function finishingOrder({ winner, finish }) {
  const rows = finish.map((each) => {
    const how = each.turn ? `out in turn ${each.turn}${each.by ? `, by ${each.by}` : ""}` : "the last one standing";
    const score = each.eliminations ? ` · ${plural(each.eliminations, "elimination")}` : "";
    return el("li", {}, named({ ...each, number: each.place }), el("small", {}, `No. ${each.number} · ${how}${score}`));
  });
  const list = el("ol", { "aria-label": "Finishing order", class: rows.length > 8 && "many" }, rows);
  return el("section", { id: "finish", tabindex: 0 }, el("h3", {}, winner ? "The winner" : "No winner"), headline(winner?.name ?? "A draw"), list);
}
