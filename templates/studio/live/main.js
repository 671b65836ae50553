// The Live Rumble page: it starts an evening, sends its steps, and follows its file.
import { get, post } from "../shared/api.js";
import { el, fill, find, refill } from "../shared/dom.js";
import { boardParts } from "./board.js";
import { askElimination, askFortitude, askLatecomer } from "./dialogs.js";

/** @type {import("./board.js").Board} */
let board;
let isSending = false;

/** @param {import("./board.js").Board} fresh */
function show(fresh) {
  const isUndo = fresh.steps < board?.steps;
  board = fresh;
  find("#setup").hidden = true;
  find("#evening").hidden = false;
  refill(find("#board"), boardParts(board, { take, openSeat: (seat) => take(askFortitude(seat)) }));
  fill(find("#news"), isUndo ? "Undone." : board.news.join(" "));
  for (const id of ["end", "out", "skip", "add"]) find(`#${id}`, HTMLButtonElement).disabled = board.over;
  find("#undo", HTMLButtonElement).disabled = !board.steps;
}

/**
 * Send a step, once its dialog has been answered. It is refused if the board has moved on since it was asked for.
 * @param {object | Promise<object | null>} asked
 */
async function take(asked) {
  const { file, stamp } = board;
  const step = await asked;
  if (!step || isSending) return;
  isSending = true;
  try {
    show(await post(`/api/live/${file}`, { stamp, step }));
    fill(find("#toasts"));
  } finally {
    isSending = false;
  }
}

/**
 * Show an evening, and keep up with the steps that another window or the terminal takes.
 * @param {import("./board.js").Board} first
 */
async function follow(first) {
  history.replaceState(null, "", `/live?file=${first.file}`);
  show(first);
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, 1000));
    const { file, stamp } = board;
    const fresh = await get(`/api/live/${file}`, { stamp }).catch(() => null); // the next step tells of any fault
    if (fresh && !isSending && board.stamp === stamp) show(fresh);
  }
}

/** @param {SubmitEvent} event */
async function begin(event) {
  event.preventDefault();
  const form = new FormData(find("#begin", HTMLFormElement));
  const [cap, seed] = ["cap", "seed"].map((name) => (form.get(name) ? Number(form.get(name)) : null));
  const choices = { highest: form.get("sharing") === "highest", inOrder: form.has("inOrder") };
  follow(await post("/api/live", { names: form.get("names"), cap, seed, ...choices }));
}

/** @type {Record<string, () => unknown>} */
const buttons = {
  end: () => take({ do: "end" }),
  out: () => take(askElimination(board)),
  undo: () => take({ do: "undo" }),
  skip: () => take({ do: "skip" }),
  add: () => take(askLatecomer()),
  full: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
};
for (const [id, action] of Object.entries(buttons)) find(`#${id}`).addEventListener("click", action);
find("#begin").addEventListener("submit", begin);
addEventListener("keydown", (event) => {
  if (!board || event.repeat || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog")) return;
  [...document.querySelectorAll("button")].find((each) => each.ariaKeyShortcuts === event.key.toUpperCase())?.click();
});

const query = new URLSearchParams(location.search);
/** @type {{folder: string, saved: string[]}} */
const { folder, saved } = await get("/api/live");
const links = saved.map((name) => el("a", { class: "button", href: `/live?file=${name}` }, name));
fill(find("#folder"), folder);
fill(find("#saved"), links.length > 0 && [el("h3", {}, "Or go back to a saved one"), el("div", { class: "row" }, links)]);
const wanted = query.has("new") ? null : (query.get("file") ?? saved[0]);
try {
  if (wanted) follow(await get(`/api/live/${encodeURIComponent(wanted)}`));
} finally {
  find("#setup").hidden = !find("#evening").hidden;
}
