// Before play: who sits where and under which options, a saved game to go on with, or a plain table.
import { el, field, fill, options } from "../shared/dom.js";

/** @typedef {import("./types.js").Act} Act */
/** @typedef {import("./types.js").Offer} Offer */

/** @type {Map<string, string>} What was chosen, by each control's name, so that it is there for the next game. */
const chosen = new Map();

/**
 * @param {import("./types.js").Room} room
 * @param {Act} act
 * @param {() => void} goBack to what is being played
 */
export function setupParts({ offer, savedGames, game, plain }, act, goBack) {
  const saved = menu("saved", savedGames.map((name) => [name, name]), savedGames[0]);
  const hands = number("hands", 2, 1, 12);
  const about = offer ? "The cards with no rules, to try an idea:" : "This deck has no rules to play by, so you move the cards yourselves:";
  return [
    (game || plain) && el("p", {}, el("button", { id: "back", onclick: goBack }, `Back to the ${game ? "game" : "table"}`)),
    offer && gameForm(offer, act),
    offer && savedGames.length > 0 && form("Go on with a saved game", () => act("resume", { name: saved.value }), el("div", { class: "row ends" }, field("Record", saved), el("button", {}, "Go on"))),
    form(
      "A plain table",
      () => act("lay", { players: hands.valueAsNumber }),
      el("p", { class: "muted" }, about, " shuffle, deal, draw, turn over and move."),
      el("div", { class: "row ends" }, field("Hands", hands), el("button", { id: "lay", class: offer ? "" : "primary" }, "Lay the table")),
    ),
  ];
}

/**
 * @param {Offer} offer
 * @param {Act} act
 */
function gameForm(offer, act) {
  const count = number("count", Math.min(Math.max(2, offer.fewest), offer.most), offer.fewest, offer.most);
  const seats = el("div", { class: "seating" });
  /** @type {[string, string][]} */
  const players = [["human", "A person"], ...offer.bots.map((bot) => /** @type {[string, string]} */ ([bot, `The ${bot} bot`]))];

  function showSeats() {
    if (!count.validity.valid) return;
    const rows = Array.from({ length: count.valueAsNumber }, (_, at) => {
      const character = offer.roster.length > 0 && menu(`seat-${at}`, offer.roster, offer.roster[at % offer.roster.length][0]);
      if (character) character.ariaLabel = `The ${offer.seatWord} of seat ${at + 1}`;
      return el("div", { class: "field" }, field(`Seat ${at + 1}`, menu(`player-${at}`, players, at ? "greedy" : "human")), character);
    });
    fill(seats, rows);
  }
  count.addEventListener("input", showSeats);
  showSeats();

  const settings = offer.options.map(({ name, help, choices, default: usual }) => {
    /** @type {[string, string][]} */
    const words = choices.map((choice) => [choice, spaced(choice)]);
    const control = choices.length ? menu(`option-${name}`, [["", usual ? `Default (${spaced(usual)})` : "Default"], ...words], "") : kept(el("input", { placeholder: usual }), `option-${name}`);
    return { name, control, box: el("div", {}, field(spaced(name), control), el("small", {}, help)) };
  });
  const seed = kept(el("input", { type: "number", min: 0, max: 2 ** 32, placeholder: "A fresh one" }), "seed");

  const values = (/** @type {string} */ kind) => [...seats.querySelectorAll("select")].filter((each) => each.id.startsWith(kind)).map((each) => each.value);
  const start = () =>
    act("start", {
      players: values("player"),
      seats: values("seat"),
      options: Object.fromEntries(settings.filter(({ control }) => control.value.trim()).map(({ name, control }) => [name, control.value])),
      seed: seed.value ? seed.valueAsNumber : null,
    });
  return form(
    `Play ${offer.title}`,
    start,
    el("div", { class: "row ends" }, field("Players", count), el("p", { class: "muted" }, "Several people pass the screen. With only bots, you watch.")),
    seats,
    el("h3", {}, "Options"),
    el("div", { class: "options" }, settings.map(({ box }) => box), el("div", {}, field("seed", seed), el("small", {}, "The same seed deals the same cards."))),
    el("p", {}, el("button", { id: "start", class: "primary" }, "Start the game")),
  );
}

/**
 * @param {string} title
 * @param {() => unknown} submit
 * @param {...HTMLElement} parts
 */
function form(title, submit, ...parts) {
  const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), submit());
  return el("form", { class: "panel stack", "aria-label": title, onsubmit }, el("h2", {}, title), parts);
}

/**
 * @param {string} id
 * @param {[string, string][]} choices
 * @param {string} first
 */
function menu(id, choices, first) {
  if (!choices.some(([value]) => value === chosen.get(id))) chosen.delete(id);
  return kept(el("select", {}, options(choices, first)), id);
}

/**
 * @param {string} id
 * @param {number} value
 * @param {number} min
 * @param {number} max
 */
function number(id, value, min, max) {
  const input = kept(el("input", { type: "number", value, min, max, required: true }), id);
  if (!input.validity.valid) input.valueAsNumber = value;
  return input;
}

/**
 * @template {HTMLInputElement | HTMLSelectElement} Control
 * @param {Control} control
 * @param {string} id
 */
function kept(control, id) {
  control.id = id;
  control.value = chosen.get(id) ?? control.value;
  control.addEventListener("input", () => chosen.set(id, control.value));
  return control;
}

/** @param {string} name */
function spaced(name) {
  return name.replaceAll("_", " ");
}
