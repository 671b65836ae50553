// Gathering a table and pictures, and making a deck of them.
import { ApiError, post, upload } from "../shared/api.js";
import { el, fill, find, plural } from "../shared/dom.js";
import { acceptDrops, chooseFiles } from "../shared/drop.js";
import { diagnosticList } from "../shared/messages.js";

const form = find("#drop");
const title = find("#new-title", HTMLInputElement);
const [TABLES, PICTURES] = [form.dataset.tables, form.dataset.pictures].map((endings) => endings?.split(",") ?? []);

/** @type {File[]} */
let files = [];

/**
 * @param {File} file
 * @param {string[]} endings
 */
function isOf(file, endings) {
  return endings.some((ending) => file.name.toLowerCase().endsWith(ending)) && !/^(~\$|\.)/.test(file.name);
}

/** @param {File[]} added */
function add(added) {
  const usable = added.filter((file) => isOf(file, [...TABLES, ...PICTURES]));
  const names = new Set(usable.map((file) => file.name));
  files = [...files.filter((file) => !names.has(file.name)), ...usable];
  const table = files.find((file) => isOf(file, TABLES));
  const words = table?.name.replace(/\.\w+$/, "").replace(/[-_]+/g, " ") ?? "";
  title.value ||= words.charAt(0).toUpperCase() + words.slice(1);
  const others = added.filter((file) => !usable.includes(file)).map((file) => file.name);
  const more = others.length > 5 ? ` and ${others.length - 5} more` : "";
  show(others.length > 0 && el("p", { class: "muted" }, `Left out, as no table or picture: ${others.slice(0, 5).join(", ")}${more}.`));
  if (files.length) title.focus();
}

/** @param {HTMLElement | false} [remark] */
function show(remark) {
  /**
   * @param {string} label
   * @param {File[]} these
   */
  function chip(label, these) {
    const remove = () => {
      files = files.filter((file) => !these.includes(file));
      show();
    };
    return el("button", { type: "button", "aria-label": `Remove ${label}`, onclick: remove }, label, " ×");
  }
  const pictures = files.filter((file) => isOf(file, PICTURES));
  const tables = files.filter((file) => isOf(file, TABLES)).map((file) => chip(file.name, [file]));
  const chips = el("div", { class: "row" }, tables, pictures.length > 0 && chip(plural(pictures.length, "picture"), pictures));
  fill(find("#dropped"), files.length > 0 && chips, remark);
  find("#naming").hidden = !files.length;
}

async function make() {
  const [button, sent] = [find("#make", HTMLButtonElement), find("#sent", HTMLProgressElement)];
  button.disabled = true;
  Object.assign(sent, { hidden: false, max: files.length, value: 0 });
  try {
    await post("/api/start/clear");
    for (const file of files) {
      await upload("/api/start/file", file);
      sent.value += 1;
    }
    await post("/api/start/make", { title: title.value });
    location.assign("/start");
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    show(diagnosticList(error.diagnostics));
    button.disabled = false;
    sent.hidden = true;
  }
}

export function offerNewDecks() {
  acceptDrops("#drop", add);
  const accept = [...TABLES, ...PICTURES].join(",");
  find("#choose").addEventListener("click", async () => add(await chooseFiles({ accept, multiple: true })));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    return make();
  });
  for (const way of ["copy", "open"]) {
    for (const button of document.querySelectorAll(`[data-${way}]`)) {
      button.addEventListener("click", async (event) => {
        if (event instanceof MouseEvent && event.detail > 1) return; // a double click would make two copies
        await post(`/api/start/${way}`, { name: button.getAttribute(`data-${way}`) });
        location.assign("/");
      });
    }
  }
}
