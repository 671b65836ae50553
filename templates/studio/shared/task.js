// Long work on the server: starting it, showing its progress, and stopping it.
import { get, post } from "./api.js";
import { el, fill } from "./dom.js";
import { onChange } from "./live.js";

/**
 * @typedef {object} TaskStatus
 * @property {"idle" | "running" | "done" | "stopped"} state
 * @property {string} run its id
 * @property {number} version of the deck when it began
 * @property {Record<string, any>} asked the values that it was started with
 * @property {number} seconds
 * @property {string} stage
 * @property {number} [steps] of that stage, if they are known
 * @property {number} [done]
 * @property {import("./messages.js").Diagnostic[]} diagnostics
 * @property {import("./messages.js").Counts} counts
 * @property {any} [result] missing if it failed
 */

export class Task {
  /** @type {TaskStatus | null} */
  status = null;
  #turn = 0; // of the latest call: the answers to earlier ones are out of date
  #words = el("span", { class: "muted" });
  #bar = el("progress", { "aria-label": "Progress" });
  #starting = Promise.resolve();

  /**
   * @param {string} name as the server's PageTask has it
   * @param {HTMLElement} meter which shows the progress, and is hidden otherwise
   * @param {(status: TaskStatus) => void} show called whenever the state or the run changes
   */
  constructor(name, meter, show) {
    this.path = `/api/tasks/${name}`;
    this.meter = meter;
    this.show = show;
    meter.hidden = true;
    meter.classList.add("meter");
    const stop = el("button", { type: "button", onclick: () => this.#follow(post(`${this.path}/stop`)) }, "Stop");
    fill(meter, el("div", {}, this.#words, this.#bar), stop);
    onChange((isRestart) => void (isRestart && this.resume()));
  }

  /** Take up whatever the server has of it, and wait for its end. */
  resume() {
    return this.#follow(get(this.path));
  }

  /**
   * Run it, in place of any earlier run, and wait for its end.
   * @param {object} [values]
   */
  start(values) {
    const started = this.#starting.then(() => post(this.path, values)); // in turn, so that the last one asked for wins
    this.#starting = started.catch(() => {});
    return this.#follow(started);
  }

  /** Show no more of the present run, since another is about to start. */
  ignore() {
    this.#turn += 1;
    this.meter.hidden = true;
  }

  /** @param {Promise<TaskStatus>} answer */
  async #follow(answer) {
    const turn = ++this.#turn;
    try {
      for (let now = await answer; turn === this.#turn; now = await get(this.path)) {
        const isNews = now.state !== this.status?.state || now.run !== this.status?.run;
        this.status = now;
        if (isNews) this.show(now);
        if (now.state !== "running") break;
        this.#showProgress(now);
        await new Promise((resolve) => setTimeout(resolve, 200));
      }
    } finally {
      if (turn === this.#turn) this.meter.hidden = true;
    }
  }

  /** @param {TaskStatus} now */
  #showProgress({ stage, steps, done = 0, seconds }) {
    const count = steps ? `${done.toLocaleString("en")} of ${steps.toLocaleString("en")}` : done ? done.toLocaleString("en") : `${seconds} s`;
    this.#words.textContent = `${stage[0].toUpperCase()}${stage.slice(1)}: ${count}`;
    if (steps) this.#bar.value = done / steps;
    else this.#bar.removeAttribute("value");
    this.meter.hidden = false;
  }
}
