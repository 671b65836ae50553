// The Print page. Each change of the form, or of the deck, makes a new build to look at.
import { ApiError, download, get, post } from "../shared/api.js";
import { el, fill, find, plural } from "../shared/dom.js";
import { onChange, status } from "../shared/live.js";
import { diagnosticList, tally, toast } from "../shared/messages.js";
import { Task } from "../shared/task.js";
import { canKeep, chosenKind, readOptions, showOptions, withLabels } from "./form.js";
import { showSheets } from "./sheets.js";

const downloadButton = find("#download", HTMLButtonElement);
const task = new Task("print", find("#progress"), show);
let latest = 0; // counts the builds asked for

/** @param {import("../shared/task.js").TaskStatus} run */
function show({ state, run, result, asked, diagnostics, counts }) {
  if (state === "running" || state === "idle") return;
  if (state === "stopped") return showNothing(el("p", {}, "Stopped. ", el("button", { onclick: () => build() }, "Try again")));
  if (!result?.files.length) return showNothing(diagnosticList(withLabels(diagnostics), counts));
  // The game reads its images from where they were written, so a download would lead to a folder that is gone.
  const isLocal = result.kind === "tts" && !asked.tts_url;
  downloadButton.disabled = isLocal && !result.isSaved;
  const { paper, cards, files, sheets, hasMore } = result;
  const amount = files.length > 1 ? plural(files.length, "file") : paper ? plural(paper, "sheet") : "";
  const pages = sheets[0]?.page === 0 && !hasMore ? plural(sheets.length, "page") : "";
  find("#count").textContent = paper ? `${plural(cards, "card")} on ${amount}` : amount || pages;
  const found = diagnostics.length > 0 && el("details", {}, el("summary", {}, tally(counts)), diagnosticList(withLabels(diagnostics), counts));
  fill(
    find("#notes"),
    result.isSaved && el("p", {}, "Saved in ", el("code", {}, result.folder)),
    downloadButton.disabled && el("p", {}, "Save this in the deck’s folder, or give the address where you will put its images."),
    files[0].endsWith(".pdf") && el("p", { class: "muted" }, "Print at 100%, and not “fit to page”."),
    found,
  );
  showSheets(run, result);
  find("#sheets").classList.remove("is-stale");
}

/** @param {HTMLElement} why */
function showNothing(why) {
  fill(find("#notes"), why);
  fill(find("#sheets"));
}

async function build(save = false) {
  const kind = chosenKind();
  find("#kind").textContent = kind.parentElement?.textContent ?? "";
  find("#about").textContent = kind.dataset.about ?? "";
  find("#count").textContent = "";
  find("#keep").hidden = !canKeep() || !status.canWrite;
  find("#save").hidden = !status.canWrite;
  find("#sheets").classList.add("is-stale");
  downloadButton.disabled = true;
  task.ignore();
  const values = { kind: kind.value, ...readOptions() };
  history.replaceState(values, "");
  const turn = ++latest;
  await new Promise((resolve) => setTimeout(resolve, 150)); // the arrow keys pass several kinds on their way
  if (turn !== latest) return;
  try {
    await task.start({ ...values, save });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    showNothing(diagnosticList(withLabels(error.diagnostics)));
  }
}

/** @param {Record<string, unknown>} values */
async function follow(values) {
  showOptions((await get("/api/print/form")).options, values);
  if (!(task.status?.state === "running" && task.status.asked.save)) build();
}

find("#choices").addEventListener("change", () => build());
find("#choices").addEventListener("submit", (event) => event.preventDefault());
find("#save").addEventListener("click", () => build(true));
downloadButton.addEventListener("click", () => download(`/api/print/download?run=${task.status?.run}`));
find("#keep").addEventListener("click", async () => {
  await post("/api/print/keep", readOptions());
  toast("They are now under [print] in deck.toml.");
});
onChange(() => follow(readOptions()));

const first = history.state ?? { kind: "duplex", language: status.language };
find(`[name=kind][value="${CSS.escape(first.kind)}"]`, HTMLInputElement).checked = true;
follow(first);
