// Giving a card a picture: by a drop, or from the panel beside its close-up.
import { get, post } from "../shared/api.js";
import { el, field, fill, find, options, refill } from "../shared/dom.js";
import { acceptDrops, chooseFiles } from "../shared/drop.js";
import { status } from "../shared/live.js";
import { uploadPicture } from "../shared/picture_upload.js";
import { cropHandle, isCropped } from "./crop.js";

/** @type {[string, string][]} */
const FITS = [["cover", "Fill the box, and crop"], ["contain", "Show all of it"], ["extend", "Show all, and run its edges out"]];
const panel = document.querySelector("#picture"); // which the preview lacks
let shownKey = "";

/** @param {(face: Element) => void} enlarge */
export function acceptPictures(enlarge) {
  if (!panel) return;
  acceptDrops("#cards:not([data-sides=back]) figure, #easel", async ([file], target) => {
    if (!file || !(await givePicture(target.dataset.key ?? shownKey, file))) return;
    if (target.dataset.key) enlarge(find(".front", HTMLElement, target));
  });
}

/**
 * Returns whether the card got it.
 * @param {string} key
 * @param {File} file
 */
async function givePicture(key, file) {
  return (await uploadPicture("/api/cards/picture", file, { key })) !== false;
}

/**
 * @param {Element} card
 * @param {boolean} isFront
 */
export async function showPicturePanel(card, isFront) {
  if (!panel) return;
  const key = card.getAttribute("data-key") ?? "";
  const heading = el("h2", {}, card.querySelector("figcaption b")?.textContent);
  const flaws = [...card.querySelectorAll(".flaw")].map((flaw) => flaw.cloneNode(true));
  const done = el("form", { method: "dialog" }, el("button", { id: "done" }, "Done"));
  const canEdit = isFront && card.getAttribute("data-copies") !== "0";
  if (key !== shownKey || !canEdit || !status.canWrite) {
    document.querySelector("#crop")?.remove();
    const copyFirst = el("p", {}, "To give it a picture, ", el("a", { href: "/start" }, "make your own copy"), " of this deck.");
    fill(panel, heading, flaws, canEdit && !status.canWrite && copyFirst, done);
  }
  shownKey = key;
  if (!canEdit || !status.canWrite) return;
  /** @type {import("./crop.js").Picture} */
  const picture = await get("/api/cards/picture", { key });
  if (key !== shownKey) return;
  const handle = cropHandle(key, picture);
  if (!document.querySelector("#crop.is-moving")) refill(find("#crop-place"), handle);
  refill(panel, heading, flaws, controls(key, picture, handle !== null), done);
}

/**
 * @param {string} key
 * @param {import("./crop.js").Picture} picture
 * @param {boolean} canDrag
 */
function controls(key, { file, isGiven, fit, crop }, canDrag) {
  const choose = async () => givePicture(key, (await chooseFiles({ accept: "image/*,.heic,.heif" }))[0]);
  const fits = el("select", { id: "fit", onchange: () => post("/api/cards/crop", { key, fit: fits.value }) }, options(fit ? FITS : [["", "As the look has it"], ...FITS], fit ?? ""));
  let advice = "Drop a picture on the card.";
  if (canDrag) advice = "Drag the picture to choose what is kept. The arrow keys move it too.";
  else if (crop && !isCropped(crop)) advice = "All of it shows. Drop another on the card to change it.";
  else if (crop) advice = 'Its crop can be dragged if the layout leaves it upright, with focus = "{{ card.focus }}".';
  else if (file) advice = "This card’s look shows no picture.";
  return [
    el("div", {}, el("h3", {}, "Picture"), file && el("b", {}, file), el("p", { class: "muted" }, advice)),
    fit !== null && field("Fit", fits),
    el("button", { id: "choose", class: "primary", onclick: choose }, file ? "Choose another picture…" : "Choose a picture…"),
    isGiven && el("button", { id: "forget", onclick: () => post("/api/cards/forget", { key }) }, "Go back to the table’s picture"),
  ];
}
