// The server renders the cards. This swaps in only those that changed, so that scroll and focus stay put.
import { request } from "../shared/api.js";
import { find } from "../shared/dom.js";

/** @param {boolean} isRestart the server no longer knows which version the page has */
export async function updateGrid(isRestart) {
  const html = await (await request(`/?since=${isRestart ? "" : document.body.dataset.version}`)).text();
  const page = new DOMParser().parseFromString(html, "text/html");
  updateCards(find("#cards"), find("#cards", HTMLElement, page));
  for (const menu of document.querySelectorAll("select[data-live]")) {
    updateMenu(find(`#${menu.id}`, HTMLSelectElement), find(`#${menu.id}`, HTMLSelectElement, page));
  }
  document.body.dataset.version = page.body.dataset.version;
}

/**
 * @param {HTMLElement} grid
 * @param {HTMLElement} source
 */
function updateCards(grid, source) {
  const old = new Map([...grid.querySelectorAll("figure")].map((card) => [card.dataset.key, card]));
  const fresh = [...source.querySelectorAll("figure")];
  const keys = new Set(fresh.map((card) => card.dataset.key));
  const isWhole = !("onlyChanges" in source.dataset);
  if (isWhole) for (const [key, card] of old) if (!keys.has(key)) card.remove();
  let next = grid.firstElementChild;
  for (const card of fresh) {
    const kept = old.get(card.dataset.key);
    if (kept) updateCard(kept, card);
    if (kept && kept === next) next = next.nextElementSibling;
    else if (isWhole) grid.insertBefore(kept ?? card, next);
  }
}

/**
 * @param {HTMLElement} kept
 * @param {HTMLElement} card
 */
function updateCard(kept, card) {
  if (kept.getAttribute("style") === card.getAttribute("style")) {
    // A picture whose address changes stays up until the new one is in, so nothing flickers.
    const sources = card.querySelectorAll("img");
    kept.querySelectorAll("img").forEach((image, side) => copyAttributes(sources[side], image));
    const [before, now] = [kept, card].map((each) => find("figcaption", HTMLElement, each));
    if (!before.isEqualNode(now)) before.replaceWith(now);
  } else {
    kept.replaceChildren(...card.childNodes);
  }
  copyAttributes(card, kept);
}

/**
 * @param {Element} from
 * @param {Element} to
 */
function copyAttributes(from, to) {
  for (const { name, value } of from.attributes) if (to.getAttribute(name) !== value) to.setAttribute(name, value);
}

/**
 * @param {HTMLSelectElement} menu
 * @param {HTMLSelectElement} source
 */
function updateMenu(menu, source) {
  if (menu.isEqualNode(source)) return;
  const chosen = menu.value;
  menu.hidden = source.hidden;
  menu.replaceChildren(...source.childNodes);
  menu.selectedIndex = Math.max(0, [...menu.options].findIndex((option) => option.value === chosen));
}
