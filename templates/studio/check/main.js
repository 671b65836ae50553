// The Check page: a task behind each of its sections.
import { el, fill, find } from "../shared/dom.js";
import { onChange, status } from "../shared/live.js";
import { Task } from "../shared/task.js";
import { balance, failure, validate, verify } from "./results.js";

for (const [name, describe] of Object.entries({ validate, verify, balance })) {
  const section = document.getElementById(name);
  if (!section) continue;
  /** @param {string} selector */
  const part = (selector) => find(selector, HTMLElement, section);

  const markIfStale = () => (part(".stale").hidden = task.status?.state !== "done" || task.status.version >= status.version);
  const task = new Task(name, part(".progress"), (run) => {
    if (run.state === "done") fill(part(".result"), run.result ? describe(run) : failure(run));
    else fill(part(".result"), run.state === "stopped" && el("p", { class: "muted" }, "Stopped."));
    markIfStale();
  });

  part("form").addEventListener("submit", (event) => {
    event.preventDefault();
    const filled = [...section.querySelectorAll("input")].filter((input) => input.value);
    return task.start(Object.fromEntries(filled.map((input) => [input.name, input.valueAsNumber])));
  });
  // The files' check is quick, so it follows each save. The others wait to be asked.
  onChange(() => void (name === "validate" ? task.start() : markIfStale()));
  if (name === "validate") task.start();
  else task.resume();
}
