// Calls to the server. A failure throws an ApiError, which the shell shows unless the page catches it.
import { el } from "./dom.js";
import { status } from "./live.js";

/** @typedef {import("./messages.js").Diagnostic} Diagnostic */

export class ApiError extends Error {
  /** @param {Diagnostic[]} diagnostics */
  constructor(diagnostics) {
    super(diagnostics[0]?.message);
    this.diagnostics = diagnostics;
    this.code = diagnostics[0]?.code;
  }

  /** @param {string} message */
  static saying(message) {
    return new ApiError([{ severity: "error", code: "", message }]);
  }
}

/**
 * Throw the failure of an edit that is tried before it is kept. Its errors tell of files as they would have been.
 * @param {unknown} error
 * @returns {never}
 */
export function refused(error) {
  if (error instanceof ApiError && error.code) error.diagnostics.unshift({ severity: "note", code: "", message: "That change was not saved." });
  throw error;
}

/**
 * As `fetch`, with this run's token; but it throws unless all went well.
 * @param {string} address
 * @param {RequestInit} [options]
 */
export async function request(address, options = {}) {
  const response = await fetch(address, { ...options, headers: { "X-Studio-Token": status.token } }).catch(() => {
    throw ApiError.saying("Deckwright does not answer. Is it still running?");
  });
  if (response.ok) return response;
  const isJson = response.headers.get("Content-Type") === "application/json";
  throw isJson ? new ApiError((await response.json()).diagnostics) : ApiError.saying(await response.text());
}

/**
 * @param {string} path
 * @param {Record<string, string>} [query]
 * @returns {Promise<any>}
 */
export async function get(path, query = {}) {
  return (await request(`${path}?${new URLSearchParams(query)}`)).json();
}

/**
 * @param {string} path
 * @param {object} [values]
 * @returns {Promise<any>}
 */
export async function post(path, values = {}) {
  return (await request(path, { method: "POST", body: JSON.stringify(values) })).json();
}

/** @type {Promise<unknown>} */
let lastCall = Promise.resolve();

/**
 * Make a call once the page's earlier ones have ended, so that neither it nor its answer overtakes them.
 * @param {() => Promise<void>} call
 */
export async function inOrder(call) {
  const done = lastCall.then(call);
  lastCall = done.catch(() => {});
  await done; // so that a failure is still unhandled, and the shell shows it
}

/**
 * Send a file. The route gets its name as `name`.
 * @param {string} path
 * @param {File} file
 * @param {Record<string, string>} [query]
 * @returns {Promise<any>}
 */
export async function upload(path, file, query = {}) {
  const address = `${path}?${new URLSearchParams({ name: file.name, ...query })}`;
  return (await request(address, { method: "POST", body: file })).json();
}

/**
 * Save a file under the name that the server gives it. Unlike a link, a failure does not leave the page.
 * @param {string} address
 */
export async function download(address) {
  const response = await request(address);
  const name = /filename\*=UTF-8''(.*)/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? "";
  const href = URL.createObjectURL(await response.blob());
  el("a", { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
