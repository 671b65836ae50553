// The deck's status, kept in step with its files.
import { find } from "./dom.js";

/**
 * @typedef {object} Status
 * @property {number} version
 * @property {string} token of this run of the server
 * @property {string} title
 * @property {boolean} hasDeck it has been read without errors at least once
 * @property {boolean} isBroken its files have errors now
 * @property {boolean} canWrite
 * @property {string[]} languages the deck's own, and then its other editions
 * @property {string} language the one shown
 * @property {import("./messages.js").Diagnostic[]} diagnostics the first 200
 * @property {import("./messages.js").Counts} counts
 */

/** @type {Status} */
export let status = JSON.parse(find("#first-status").textContent ?? "");

/** @type {((isRestart: boolean) => unknown)[]} */
const listeners = [];

/**
 * Call `listener` whenever the deck has changed. It is told if the server was lost meanwhile.
 * @param {(isRestart: boolean) => unknown} listener
 */
export function onChange(listener) {
  listeners.push(listener);
}

/** @param {string} address */
async function fetched(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

/**
 * Follow the deck for as long as the page is open.
 * @param {(isOnline: boolean) => void} showConnection
 */
export async function follow(showConnection) {
  let wasLost = false;
  for (;;) {
    try {
      if (!wasLost && (await fetched(`/wait?version=${status.version}`)) === status.version) continue;
      status = await fetched("/api/status");
    } catch {
      wasLost = true;
      showConnection(false);
      await new Promise((resolve) => setTimeout(resolve, 700));
      continue;
    }
    showConnection(true);
    const isRestart = wasLost;
    wasLost = false;
    await Promise.all(listeners.map(async (listener) => listener(isRestart)).map((done) => done.catch(reportError)));
  }
}
