// The Play page: it sends each action to the server, and draws the room that comes back.
import { download, get, inOrder, post } from "../shared/api.js";
import { el, fill, find } from "../shared/dom.js";
import { onChange, status } from "../shared/live.js";
import { ask, toast } from "../shared/messages.js";
import { hideLoupe } from "./card.js";
import { keepingFocus, listenToKeys } from "./keys.js";
import { showLog, showRules } from "./log.js";
import { PlainView } from "./plain.js";
import { headline, promptParts } from "./prompt.js";
import { sceneParts } from "./scene.js";
import { Selection } from "./selection.js";
import { setupParts } from "./setup.js";

/** @typedef {import("./types.js").Room} Room */

const OUTDATED = "The deck’s cards or rules have changed. This game goes on by the old ones, so the faces may disagree with it.";
const BEGINNINGS = ["start", "resume", "lay"];
const pace = find("#pace", HTMLSelectElement);

/** @type {Room} */
let room;
/** @type {Selection} */
let selection;
/** @type {PlainView | null} */
let plainView = null;
let isChoosingGame = false;
let botTimer = 0;

const refresh = () => inOrder(async () => show(await get("/api/play/now")));

/**
 * An action carries the stamp of the position at which it was clicked, so a late click cannot make a move in the next one.
 * @type {import("./types.js").Act}
 */
function act(action, values = {}) {
  const clickedAt = room.stamp;
  clearTimeout(botTimer);
  return inOrder(async () => {
    document.body.ariaBusy = "true";
    try {
      const next = await post(`/api/play/${action}`, { ...values, stamp: action === "undo" ? room.stamp : clickedAt });
      if (BEGINNINGS.includes(action)) [isChoosingGame, plainView] = [false, null];
      show(next);
      if (BEGINNINGS.includes(action)) find("#controls").scrollIntoView(); // on a phone, the table then fills the screen
    } catch (error) {
      if (!BEGINNINGS.includes(action)) refresh().catch(() => {});
      throw error;
    } finally {
      document.body.ariaBusy = null;
    }
  });
}

/** @param {Room} next */
function show(next) {
  room = next;
  const { game, plain } = room;
  selection = new Selection(game?.choices ?? [], (choice) => act("move", { choice }), draw);
  plainView = plain && new PlainView(plain, act, draw, plainView?.held);
  const log = (game ?? plain)?.log ?? [];
  fill(find("#announcer"), log.at(-1)?.words, " ", game && game.waitsFor !== "bots" && headline(game));
  draw();
  showLog(log, game?.freshLines ?? 1);
  if (game?.hint) find("#prompt .hinted").focus();
}

function draw() {
  const { game, plain } = room;
  const isSetup = isChoosingGame || !(game || plain);
  hideLoupe();
  const scrolled = [...find("#felt").children].map((part) => part.scrollTop);
  keepingFocus(() => {
    find("#setup").hidden = !isSetup;
    find("#room").hidden = find("#controls").hidden = isSetup;
    fill(find("#setup"), isSetup && setupParts(room, act, () => chooseGame(false)));
    document.body.classList.toggle("is-plain", !game);
    find("#undo", HTMLButtonElement).disabled = !(game ?? plain)?.canUndo;
    find("#hint", HTMLButtonElement).disabled = game?.waitsFor !== "choice";
    const warning = room.isOutdated && el("p", { class: "outdated" }, OUTDATED);
    fill(find("#felt"), warning, game ? sceneParts(game, selection) : plainView?.feltParts());
    fill(find("#prompt"), game ? promptParts(game, selection, act, () => chooseGame(true)) : plainView?.promptParts());
  });
  scrolled.forEach((top, at) => find("#felt").children[at]?.scrollTo(0, top));
  find("#prompt").scrollTo(0, 0);
  clearTimeout(botTimer);
  if (game?.waitsFor === "bots" && !isSetup) botTimer = setTimeout(() => act("step", { hurry: pace.value === "0" }), Number(pace.value));
}

/** @param {boolean} isChoosing */
function chooseGame(isChoosing) {
  isChoosingGame = isChoosing;
  if (isChoosing) return refresh().then(() => find("#setup .primary").focus());
  draw();
}

/** A record holds the hidden cards too. So it goes to the deck's folder, and reaches the browser only after the game. */
async function saveRecord() {
  if (status.canWrite) return toast(`Saved as ${(await post("/api/play/save")).path}`);
  if (room.game?.waitsFor !== "nobody") {
    const question = "A bundled deck’s folder cannot be written to, and a record shows every hidden card. Stop the game here, and download it? “deckwright play” can go on from a record.";
    if (!(await ask(question, "Stop and download"))) return;
    await inOrder(async () => show(await post("/api/play/stop", { stamp: room.stamp })));
  }
  await download("/api/play/record");
}

find("#new").addEventListener("click", () => chooseGame(true));
find("#undo").addEventListener("click", () => act("undo"));
find("#hint").addEventListener("click", () => act("hint"));
find("#rules").addEventListener("click", () => showRules());
find("#save").addEventListener("click", saveRecord);
find("#sort").addEventListener("change", draw);
pace.addEventListener("change", draw);
// The second half of a double click would land on the next position: on another card, or on the next person's hand.
find("#room").addEventListener("click", (event) => room.game && event.detail === 2 && event.stopPropagation(), true);
listenToKeys(() => (plainView ? plainView.hold(null) : selection.clear()));
onChange(refresh);
refresh();
