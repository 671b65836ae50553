// The log, and the rules that it cites.
import { get } from "../shared/api.js";
import { el, fill, find } from "../shared/dom.js";
import { showSheet } from "./card.js";

/**
 * Show the lines, and scroll to the latest.
 * @param {import("./types.js").LogLine[]} lines
 * @param {number} fresh how many of the last lines are news
 */
export function showLog(lines, fresh) {
  const items = lines.map(({ rule, words }, at) =>
    el(
      "li",
      { class: at >= lines.length - fresh ? "fresh" : "" },
      el("span", {}, words),
      rule && el("button", { class: "cite", "aria-label": `Rule ${rule}`, onclick: () => showRules(rule) }, rule),
    ),
  );
  const log = find("#log");
  fill(log, items);
  log.scrollTo(0, log.scrollHeight);
}

/**
 * Every rule that holds under this game's options.
 * @param {string} [cited] the id of one to go to
 */
export async function showRules(cited) {
  /** @type {{rules: {id: string, section: string, title: string, text: string}[]}} */
  const { rules } = await get("/api/play/rules");
  const parts = rules.flatMap(({ id, section, title, text }, at) => [
    section && section !== rules[at - 1]?.section && el("h3", {}, section),
    el("p", { class: id === cited ? "cited" : "", tabindex: id === cited && -1 }, el("span", { class: "badge" }, id), " ", title && !text.startsWith(title.replace(/…$/, "")) && el("b", {}, `${title}. `), text),
  ]);
  const list = el("div", { class: "rules" }, parts, !rules.length && "This game has no written rules.");
  showSheet("Rules", list);
  const found = list.querySelector(".cited");
  if (found instanceof HTMLElement) found.focus();
  found?.scrollIntoView({ block: "center" });
}
