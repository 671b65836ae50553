// The card on show and what is selected on it. Every call that draws goes through here, one at a time.
import { ApiError, get, post, refused } from "../shared/api.js";
import { toast } from "../shared/messages.js";

/** @typedef {import("./geometry.js").Box} Box */
/** @typedef {import("./geometry.js").Point} Point */

/**
 * An element of the layout. Its id is its index in the face and then in each group, as in "2.0".
 * @typedef {object} Layer
 * @property {string} id
 * @property {string} type
 * @property {Record<string, any>} written its keys, as the file has them
 * @property {string} file empty if it is bundled
 * @property {number} line
 * @property {{name: string, uses: number} | null} part that it belongs to
 */

/**
 * One time that an element was drawn. Lengths are printed millimetres.
 * @typedef {object} Drawing
 * @property {string} id of its layer
 * @property {Box} box before any turn
 * @property {import("./geometry.js").Turn[]} turns its groups' and its own, the outermost first
 * @property {Point[]} points
 * @property {boolean} hasInk
 * @property {boolean} isFlawed
 * @property {Box | null} words where a text's letters lie
 * @property {number | null} printedSize of a text, once it has shrunk
 * @property {Record<string, any>} values its keys, as worked out for this card
 * @property {Drawing} [parent]
 */

/**
 * @typedef {object} Scene
 * @property {string} card
 * @property {string} side
 * @property {string} face the layout's name for it
 * @property {string} stamp of the layout's files
 * @property {string} file the deck's own layout, or empty
 * @property {string} look
 * @property {string} picture
 * @property {boolean} isPicture it is a back that no layout draws
 * @property {boolean} isCard and no circle or hexagon
 * @property {Point} size
 * @property {number} scale of the layout, on a card of another size
 * @property {Point[]} safe
 * @property {Layer[]} layers from the front to the back
 * @property {Drawing[]} drawings from the back to the front
 * @property {import("../shared/messages.js").Diagnostic[]} diagnostics
 * @property {[template: string, label: string][]} columns
 * @property {string[]} icons
 * @property {string[]} fonts
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 */

/**
 * @typedef {object} Choices
 * @property {{key: string, name: string, group: string}[]} cards
 * @property {string[]} pictures
 * @property {string[]} fontFiles
 * @property {string[]} installedFonts
 */

/** @type {Scene} Undefined until the first has come, before which no listener is called. */
export let scene;
/** @type {Choices} */
export let choices = { cards: [], pictures: [], fontFiles: [], installedFonts: [] };
/** The id of the selected layer, or empty. */
export let selected = "";
/** @type {import("../shared/messages.js").Diagnostic[]} Why the scene could not be drawn again, if it could not. */
export let faults = [];
/** `pixels` is how long the card's longer side is on screen. While `isDragging`, no outside change is shown. */
export const view = { pixels: 900, isDragging: false };

let repeat = 0; // which of the selected layer's drawings
let picks = 0; // how often the user has chosen a layer
let outsideChanges = 0;
let lastAnswer = "";
let queue = Promise.resolve();
let waiting = 0;
/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener called when the scene or the selection has changed */
export function onScene(listener) {
  listeners.push(listener);
}

function tell() {
  if (scene) for (const listener of listeners) listener();
}

/**
 * @param {string} id
 * @param {Drawing} [drawing] the one of its repeats that was clicked
 */
export function select(id, drawing) {
  picks += 1;
  keepSelected(id, drawing);
}

/** @type {(id: string, drawing?: Drawing) => void} */
function keepSelected(id, drawing) {
  selected = layerOf(id) ? id : "";
  repeat = drawing ? drawingsOf(id).indexOf(drawing) : 0;
  tell();
}

export const layerOf = (id = selected) => scene.layers.find((each) => each.id === id);
export const drawingsOf = (id = selected) => scene.drawings.filter((each) => each.id === id);
/** @returns {Drawing | undefined} */
export const selectedDrawing = () => drawingsOf()[repeat] ?? drawingsOf()[0];
export const parentId = (id = selected) => id.split(".").slice(0, -1).join(".");
/** Whether a layer is the other one, or lies in it. @type {(id: string, outer: string) => boolean} */
export const isWithin = (id, outer) => `${id}.`.startsWith(`${outer}.`);
export const isBusy = () => waiting > 0;

/** @param {() => Promise<unknown>} job */
function inTurn(job) {
  waiting += 1;
  document.body.ariaBusy = "true";
  const done = queue.then(job).finally(() => (document.body.ariaBusy = String((waiting -= 1) > 0)));
  queue = done.then(() => {}, () => {});
  return done;
}

/**
 * @param {string} route
 * @param {object} values
 * @param {number} [picksThen] the server's choice of a layer holds only if the user has made none since
 */
async function draw(route, values, picksThen = picks) {
  const { select: next, news, ...drawn } = await post(`/api/layout/${route}`, { pixels: view.pixels, ...values });
  const answer = JSON.stringify(drawn);
  if (route === "show" && answer === lastAnswer && !faults.length) return;
  const isSameLook = drawn.look === scene?.look;
  if (route === "show" && isSameLook && drawn.stamp !== scene.stamp) outsideChanges += 1;
  const isSameFace = route === "edit" || (isSameLook && drawn.face === scene.face);
  const id = next !== undefined && picks === picksThen ? next : isSameFace ? selected : "";
  [scene, lastAnswer, faults] = [drawn, answer, []];
  const latest = new Map();
  for (const drawing of scene.drawings) drawing.parent = latest.set(drawing.id, drawing).get(parentId(drawing.id));
  keepSelected(id, id === selected ? drawingsOf(id)[repeat] : undefined);
  if (news) toast(news);
}

/**
 * Show a card; by default, the same one as its files now stand.
 * @param {() => {card?: string, side?: string}} [where] asked when its turn comes
 */
export function show(where = () => ({})) {
  return inTurn(async () => {
    if (view.isDragging) return;
    try {
      await draw("show", { card: scene?.card, side: scene?.side, ...where() });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      faults = error.diagnostics;
      tell();
    }
  });
}

export async function readChoices() {
  const now = await get("/api/layout/choices");
  if (JSON.stringify(now) === JSON.stringify(choices)) return;
  choices = now;
  tell();
}

export const showWorst = () => inTurn(() => draw("worst", { card: scene.card, side: scene.side }));

/**
 * After a refusal, the page goes back to what the files hold.
 * @param {unknown} error
 */
function recover(error) {
  lastAnswer = "";
  show();
  refused(error);
}

/** @param {boolean} isUndo */
export function retrace(isUndo) {
  return inTurn(async () => (isUndo ? scene.canUndo : scene.canRedo) && draw("retrace", { isUndo })).catch(recover);
}

/**
 * @param {string} action
 * @param {string} id
 */
function address(action, id) {
  return { action, route: id ? id.split(".").map(Number) : [], card: scene.card, side: scene.side, stamp: scene.stamp };
}

/**
 * Edit a layer, and save the file. `values` may be a function, which is asked when its turn comes.
 * @param {"shift" | "set" | "add" | "duplicate" | "delete" | "reorder"} action
 * @param {object | (() => object)} [values]
 * @param {string} [id] by default the selection, which an edit that is still under way may move on, as to a duplicate
 */
export function edit(action, values = {}, id) {
  const then = { outsideChanges, picks, selected, face: scene.face };
  return inTurn(async () => {
    const given = typeof values === "function" ? values() : values;
    const target = id ?? (picks === then.picks ? selected : then.selected);
    if (action !== "add" && (!target || scene.face !== then.face)) return;
    const wasBundled = !scene.file;
    // An id from before an outside change may now be another element's, so the server must refuse it.
    const stamp = outsideChanges === then.outsideChanges ? scene.stamp : "";
    await draw("edit", { ...address(action, target), ...given, stamp }, target === selected || action === "add" ? picks : -1);
    document.querySelector(".toast[role=alert]")?.remove(); // it was about an earlier try
    if (wasBundled) toast(`The look is now your own copy, ${scene.file}.`);
  }).catch(recover);
}

/**
 * The card as it would be with the selection shifted. Nothing is saved.
 * @param {Box} by
 * @returns {Promise<string>} its picture, or empty if it cannot be drawn so
 */
export async function trial(by) {
  const values = { ...address("shift", selected), by, isTrial: true, pixels: view.pixels };
  return (await post("/api/layout/edit", values).catch(() => ({ picture: "" }))).picture;
}
