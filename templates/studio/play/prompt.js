// What a game waits for: a choice, the bots, the next person, or nothing more.
import { download } from "../shared/api.js";
import { el } from "../shared/dom.js";
import { diagnosticList } from "../shared/messages.js";

/** @typedef {import("./types.js").Game} Game */
/** @typedef {import("./types.js").Act} Act */
/** @typedef {import("./selection.js").Selection} Selection */

/** @param {Game} game */
export function headline(game) {
  const name = game.toMove === null ? "" : game.seats[game.toMove].name;
  const isShared = game.seats.filter((seat) => seat.player === "human").length > 1;
  return {
    choice: isShared ? `${name}, your move` : "Your move",
    bots: game.toMove === game.viewer ? "You have only one move…" : `${name} is thinking…`,
    screen: `Pass the screen to ${name}`,
    nobody: game.faults.length ? "The rules have a fault" : game.outcome || "The game was stopped",
  }[game.waitsFor];
}

/**
 * @param {Game} game
 * @param {Selection} selection
 * @param {Act} act
 * @param {() => void} newGame
 */
export function promptParts(game, selection, act, newGame) {
  const name = game.seats[game.toMove ?? 0].name;
  const ending = [
    el("button", { id: "again", class: "primary", onclick: newGame }, "Play again"),
    el("button", { id: "download", onclick: () => download("/api/play/record") }, "Download record"),
  ];
  return [
    el("h2", {}, headline(game)),
    diagnosticList(game.faults),
    el("p", { class: "latest" }, game.log.at(-1)?.words), // for a phone, where the log is out of sight
    game.notes.length > 0 && el("div", { class: "notes", tabindex: 0 }, el("div", {}, game.notes.map((note) => el("p", {}, note)))),
    game.waitsFor === "choice" && menu(game, selection),
    game.waitsFor === "screen" && el("button", { id: "sit", class: "primary", onclick: () => act("sit") }, `I am ${name}: show my cards`),
    game.waitsFor === "nobody" && el("div", { class: "row" }, ending),
  ];
}

/**
 * The choices that fit what has been clicked. Those with no card come first, since only here can they be made.
 * @param {Game} game
 * @param {Selection} selection
 */
function menu({ hint }, selection) {
  const choices = selection.fitting().sort((a, b) => Number(a.card !== null) - Number(b.card !== null));
  const buttons = choices.map(({ label, about, index }) => {
    const isHinted = index === hint?.choice;
    const attributes = { id: `choice-${index}`, class: `choice ${isHinted ? "hinted" : ""}`, onclick: () => selection.choose(index) };
    return el("button", attributes, label, about && el("span", { class: "muted" }, ` ${about}`), isHinted && el("small", {}, `The ${hint?.bot} bot would choose this`));
  });
  const back = !selection.isEmpty && el("button", { id: "all-moves", class: "quiet", onclick: () => selection.clear() }, "Show all moves");
  return el("div", { class: "choices" }, buttons, back);
}
