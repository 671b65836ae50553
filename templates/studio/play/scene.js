// A game's scene on the felt: the other seats, the middle of the table, and the viewer's own seat.
import { el, find, plural } from "../shared/dom.js";
import { cardButton, fan, picture, showCards } from "./card.js";

/** @typedef {import("./types.js").Game} Game */
/** @typedef {import("./types.js").Pile} Pile */
/** @typedef {import("./types.js").Face} Face */
/** @typedef {import("./selection.js").Selection} Selection */

const MOST_FANNED = 10; // a longer pile is stacked, unless it is a hand or has a card to click
const MOST_BACKS = 5;

/**
 * @param {Game} game
 * @param {Selection} selection
 */
export function sceneParts(game, selection) {
  const homes = homesOfChoices(game);
  const hinted = game.hint && game.choices[game.hint.choice];

  /**
   * @param {Face} face
   * @param {string} id
   * @param {boolean} isHome the card's choices, if it has any, are made here
   */
  function card(face, id, isHome) {
    const choices = isHome ? selection.after({ card: face.id }) : [];
    if (!choices.length) return cardButton(face, { id });
    return cardButton(face, {
      id,
      class: `card playable ${hinted?.card?.id === face.id ? "hinted" : ""}`,
      "aria-pressed": choices.length > 1 && String(selection.picked.card === face.id),
      title: choices.map((each) => each.label).join("\n"),
      onclick: () => selection.pick({ card: face.id }),
    });
  }

  /** @param {Pile} pile */
  function pileBox(pile) {
    const id = `pile-${game.piles.indexOf(pile)}`;
    const isHeld = pile.isHand && pile.seat === game.viewer && pile.cards.length > 0;
    const isFanned = isHeld || [...homes.values()].includes(pile) || pile.cards.length < pile.size || (pile.isListed && pile.size <= MOST_FANNED);
    const faces = isFanned ? [...pile.cards].reverse() : pile.cards.slice(0, 1);
    if (isHeld && find("#sort", HTMLInputElement).checked) faces.sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
    const lookThrough = () => showCards(pile.seat === null ? capital(pile.label) : `${game.seats[pile.seat].name}: ${pile.label}`, isHeld ? faces : pile.cards);
    const cards = faces.map((face, at) => (isFanned ? card(face, `${id}-${at}`, homes.get(face.id) === pile) : cardButton(face, { id: `${id}-top`, onclick: lookThrough })));
    const hidden = pile.size - pile.cards.length;
    const backs = Array.from({ length: Math.min(hidden, pile.isHand && !isHeld ? MOST_BACKS : 1) }, () => picture(pile.back));
    const words = [capital(pile.label), " ", el("b", {}, pile.size)];
    return el(
      "div",
      { class: `pile ${isHeld ? "held" : ""} ${pile.size ? "" : "bare"}`, role: "group", "aria-label": `${pile.label}, ${plural(pile.size, "card")}` },
      el(
        "div",
        { class: "cards" },
        backs.length > 0 && fan(backs, backs.length > 1 ? "backs" : hidden > 1 ? "stacked" : ""),
        cards.length > 0 && fan(cards, !isFanned && pile.size > 1 ? "stacked" : ""),
        !pile.size && el("span", { class: "face vacant", style: pile.back.style }),
      ),
      pile.cards.length ? el("button", { class: "label", id, title: "Look through it", onclick: lookThrough }, words) : el("span", { class: "label" }, words),
    );
  }

  /** @param {number} seat */
  function seatBox(seat) {
    const { name, player, card: character } = game.seats[seat];
    const isTarget = selection.after({ seat }).length > 0;
    const pick = () => selection.pick({ seat });
    const role = game.winners.includes(seat) ? "wins" : seat === game.viewer ? "you" : player === "human" ? "" : `${player} bot`;
    const pressed = String(selection.picked.seat === seat);
    const title = isTarget ? el("button", { id: `seat-${seat}`, class: "name playable", "aria-pressed": pressed, onclick: pick }, name) : el("b", { class: "name" }, name);
    const piles = game.piles.filter((pile) => pile.seat === seat);
    const states = { absent: !piles.length, own: seat === game.viewer, target: isTarget, moving: seat === game.toMove, winner: game.winners.includes(seat), hinted: hinted?.seat === seat };
    return el(
      "section",
      {
        class: `seat ${Object.entries(states).flatMap(([state, is]) => (is ? [state] : [])).join(" ")}`,
        "aria-label": name,
        onclick: (/** @type {Event} */ event) => isTarget && event.target instanceof Element && !event.target.closest("button") && pick(),
      },
      el("header", {}, title, role && el("small", {}, role), counters(game, seat)),
      el(
        "div",
        { class: "piles" },
        character && el("div", { class: "pile character" }, card(character, `character-${seat}`, seat === game.viewer && !homes.has(character.id))),
        piles.filter((pile) => pile.size).map(pileBox),
        piles.some((pile) => !pile.size) && el("div", { class: "bare-piles" }, piles.filter((pile) => !pile.size).map(pileBox)),
      ),
    );
  }

  /**
   * Cards that lie in no pile of the scene.
   * @param {string} label
   * @param {Face[]} faces
   */
  function loose(label, faces, isHome = false) {
    const cards = faces.map((face, at) => card(face, `loose-${isHome}-${at}`, isHome));
    return faces.length > 0 && el("div", { class: "pile loose" }, fan(cards), el("span", { class: "label" }, label));
  }

  const ownCharacter = game.viewer === null ? undefined : game.seats[game.viewer].card?.id;
  const offered = new Map(game.choices.flatMap(({ card: face }) => (face && !homes.has(face.id) && face.id !== ownCharacter ? [[face.id, face]] : [])));
  const shared = game.piles.filter((pile) => pile.seat === null);
  const inMiddle = new Set(shared.flatMap((pile) => pile.cards.slice(0, pile.size <= MOST_FANNED ? MOST_FANNED : 1).map((face) => face.id)));
  const inTurn = game.seats.map((_, at) => (at + (game.viewer ?? -1) + 1) % game.seats.length);
  return [
    el("div", { class: "rivals" }, inTurn.filter((seat) => seat !== game.viewer).map(seatBox)),
    el(
      "div",
      { class: "middle" },
      el("div", { class: "piles" }, shared.map(pileBox), loose("Just now", game.justShown.filter((face) => !inMiddle.has(face.id))), loose("To choose from", [...offered.values()], true)),
      counters(game, null),
    ),
    game.viewer !== null && seatBox(game.viewer),
  ];
}

/**
 * The pile in which each card of a choice is clicked, by the card's id. Copies may lie in several: then it is the pile
 * that has most of the choices, and among those the viewer's hand, or else another pile of theirs.
 * @param {Game} game
 */
function homesOfChoices(game) {
  const wanted = new Set(game.choices.map((choice) => choice.card?.id));
  const ranked = game.piles.map((pile) => {
    const ids = new Set(pile.cards.map((face) => face.id).filter((id) => wanted.has(id)));
    return { pile, ids, rank: 3 * ids.size + (pile.seat === game.viewer ? 1 + Number(pile.isHand) : 0) };
  });
  return new Map(ranked.sort((a, b) => a.rank - b.rank).flatMap(({ pile, ids }) => [...ids].map((id) => [id, pile])));
}

const LONG_LABEL = 60; // characters, past which a counter is folded: a variable may hold a whole list

/**
 * @param {Game} game
 * @param {number | null} seat
 */
function counters(game, seat) {
  const chips = game.counters
    .filter((counter) => counter.seat === seat)
    .map(({ label, value, most }) =>
      el(
        "li",
        { class: most ? "gauge" : "", style: most && `--full: ${(100 * (value ?? 0)) / most}%` },
        label.length > LONG_LABEL ? el("details", {}, el("summary", {}, `${capital(label).slice(0, LONG_LABEL / 2)}…`), capital(label)) : capital(label),
        value !== null && el("b", {}, ` ${value}`),
        most !== null && ` of ${most}`,
      ),
    );
  return chips.length > 0 && el("ul", { class: "counters" }, chips);
}

/** @param {string} words */
function capital(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}
