// The Start page: a new deck; and once there is one, its columns and its look.
import { ApiError, get } from "../shared/api.js";
import { el, fill, find, refill } from "../shared/dom.js";
import { onChange } from "../shared/live.js";
import { diagnosticList } from "../shared/messages.js";
import { guessesForm } from "./guesses.js";
import { lookButtons } from "./looks.js";
import { offerNewDecks } from "./new_deck.js";

let componentKey = "";
let shown = "";

async function showDeck() {
  try {
    /** @type {import("./guesses.js").Guesses} */
    const guesses = await get("/api/start/guesses");
    const component = guesses.components.find(({ key }) => key === componentKey) ?? guesses.components[0];
    await untilNotTyping();
    if (shown !== (shown = JSON.stringify([guesses, component.key]))) {
      refill(find("#guesses"), guessesForm(guesses, component, showComponent));
    }
    const looks = await get("/api/start/looks", { component: component.key });
    refill(find("#looks"), lookButtons(looks, component.key));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    shown = "";
    fill(find("#guesses"), el("h2", {}, "The table cannot be read"), diagnosticList(error.diagnostics));
    fill(find("#looks"), lookButtons([], ""));
  }
}

/** A cell that is half typed when another's change comes back must not be lost. */
async function untilNotTyping() {
  const input = document.activeElement;
  if (!(input instanceof HTMLInputElement && input.closest("#guesses")) || input.value === input.defaultValue) return;
  await new Promise((resolve) => {
    for (const type of ["change", "blur"]) input.addEventListener(type, () => setTimeout(resolve), { once: true });
  });
}

/** @param {string} key */
function showComponent(key) {
  componentKey = key;
  showDeck();
}

offerNewDecks();
if (document.querySelector("#guesses")) {
  onChange(showDeck);
  showDeck();
}
