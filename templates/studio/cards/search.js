// Which cards are shown, and their count.
import { find, plural } from "../shared/dom.js";

/**
 * In lower case and without accents, as search_words.py makes a card's words.
 * @param {string} text
 */
function folded(text) {
  return text.normalize("NFKD").toLowerCase().replace(/[\p{Mn}\p{Cf}]/gu, "");
}

export function search() {
  const words = folded(find("#search", HTMLInputElement).value).split(/\s+/).filter(Boolean);
  const component = find("#component", HTMLSelectElement).value;
  let [all, shown, copies] = [0, 0, 0];
  for (const card of find("#cards").querySelectorAll("figure")) {
    const isOfComponent = !component || card.dataset.component === component;
    const hidden = !isOfComponent || !words.every((word) => card.dataset.words?.includes(word));
    if (card.hidden !== hidden) card.hidden = hidden;
    const count = Number(card.dataset.copies); // 0 for a reference card
    if (count) all += 1;
    if (count && !hidden) [shown, copies] = [shown + 1, copies + count];
  }
  const cards = `${shown === all ? "" : `${shown} of `}${plural(all, "card")}`;
  find("#status").textContent = copies === shown ? cards : `${cards}, ${plural(copies, "copy", "copies")}`;
}
