// One card, enlarged.
import { find } from "../shared/dom.js";
import { showPicturePanel } from "./picture.js";

const dialog = find("#close-up", HTMLDialogElement);

/** @type {{key: string, side: string} | null} */
let enlarged = null;

/** @param {Element} face */
export function enlarge(face) {
  const card = face.closest("figure");
  if (!card) return;
  const side = face.matches(".back") ? ".back" : ".front";
  enlarged = { key: card.dataset.key ?? "", side };
  updateCloseUp();
  if (!dialog.open) dialog.showModal();
}

/** Show the enlarged card as it is now. One that is gone, or has a new name and so a new key, closes. */
export function updateCloseUp() {
  if (!enlarged) return;
  const card = document.querySelector(`figure[data-key="${CSS.escape(enlarged.key)}"]`);
  if (!card) return dialog.close();
  const small = find(`${enlarged.side} img`, HTMLImageElement, card);
  const address = new URL(small.src);
  address.searchParams.set("large", "");
  const image = find("img", HTMLImageElement, dialog);
  Object.assign(image, { src: address.href, alt: small.alt });
  dialog.setAttribute("style", card.getAttribute("style") ?? "");
  dialog.querySelector("svg")?.remove();
  find(".face", HTMLElement, dialog).classList.toggle("is-token", Boolean(small.nextElementSibling));
  if (small.nextElementSibling) image.after(small.nextElementSibling.cloneNode(true));
  showPicturePanel(card, enlarged.side === ".front");
}

dialog.addEventListener("close", () => {
  if (!dialog.open) enlarged = null;
});
dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
