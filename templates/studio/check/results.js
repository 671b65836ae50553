// What each check found, as elements.
import { download } from "../shared/api.js";
import { el, plural } from "../shared/dom.js";
import { status } from "../shared/live.js";
import { diagnosticList, tally } from "../shared/messages.js";

/**
 * @typedef {import("../shared/task.js").TaskStatus} TaskStatus
 * @typedef {{id: string, title: string, checks: number, ok: boolean}} Tested
 */

/**
 * @param {string} words
 * @param {import("../shared/messages.js").Counts} counts
 */
function verdict(words, counts) {
  const tone = counts.error ? "error" : counts.warning ? "warning" : "good";
  return el("p", { class: `verdict ${tone}` }, `${words}${tally(counts) || "nothing to report"}.`);
}

/** @param {TaskStatus} run */
export function failure({ diagnostics, counts }) {
  return [verdict("Stopped: ", counts), diagnosticList(diagnostics, counts)];
}

/** @param {import("../shared/messages.js").Diagnostic} diagnostic */
function wording({ label, place, message }) {
  return `${label} ${place} ${message}`;
}

/**
 * With the warnings of how the cards look, which only drawing them finds.
 * @param {TaskStatus} run
 */
export function validate({ result, ...run }) {
  const known = new Set(run.diagnostics.map(wording));
  const drawn = status.diagnostics.filter((each) => !known.has(wording(each)));
  const [diagnostics, counts] = [[...run.diagnostics, ...drawn], { ...run.counts }];
  for (const { severity } of drawn) counts[severity] += 1;
  return [verdict(`${plural(result.cards, "card")} read: `, counts), diagnosticList(diagnostics, counts)];
}

/** @param {TaskStatus} run */
export function verify({ run, result, diagnostics, counts }) {
  /** @type {{games: number, rules: Tested[], checks: Tested[], files: string[], hasReferee: boolean}} */
  const { games, rules, checks, files, hasReferee } = result;
  const held = rules.filter((rule) => rule.checks && (rule.ok || !hasReferee)).length;
  const unseen = rules.filter((rule) => !rule.checks).length;
  const count = rules.length ? `, ${plural(held, "rule")} ${hasReferee ? "held" : "came up"}` : "";
  const save = () => download(`/api/check/records.zip?run=${run}`);
  return [
    verdict(`In ${plural(games, "game")}${count}${unseen ? ` and ${unseen} never came up` : ""}: `, counts),
    testedList("Each rule, and how often it came up", rules),
    testedList("The checks that every game must pass", checks.map((check) => ({ ...check, id: "" }))),
    diagnosticList(diagnostics, counts),
    files.length > 0 && el("p", {}, el("button", { onclick: save }, `Download ${plural(files.length, "game")} as evidence`)),
  ];
}

/**
 * @param {string} heading
 * @param {Tested[]} tested
 */
function testedList(heading, tested) {
  const items = tested.map(({ id, title, checks, ok }) => {
    const [tone, words] = !ok ? ["error", "broken"] : checks ? ["good", plural(checks, "time")] : ["warning", "never came up"];
    return el("li", {}, el("b", {}, id), el("span", {}, title), el("span", { class: `badge ${tone}` }, words));
  });
  const open = tested.some((each) => !each.ok);
  return tested.length > 0 && el("details", { open }, el("summary", {}, heading), el("ul", { class: "tested" }, items));
}

/** @param {TaskStatus} run */
export function balance({ run, result }) {
  const address = `/api/check/balance.html?run=${run}`;
  /** @type {string[]} */
  const findings = result.levels;
  const problems = findings.filter((level) => level === "problem").length;
  return [
    el(
      "div",
      { class: "row" },
      el("p", { class: `verdict ${problems ? "warning" : "good"}` }, `${plural(problems, "problem")} among ${plural(findings.length, "finding")}.`),
      el("button", { class: "push", onclick: () => download(`${address}&save`) }, "Download the report"),
    ),
    el("iframe", { title: "The balance report", src: address }),
  ];
}
