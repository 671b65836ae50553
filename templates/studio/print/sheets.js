// A build's pages and images.
import { el, fill, find } from "../shared/dom.js";

/** @typedef {{file: string, size: number[], page?: number, member?: string}} Sheet */

const closeUp = find("#close-up", HTMLDialogElement);

/**
 * @param {string} run
 * @param {{sheets: Sheet[], hasMore: boolean, files: string[]}} result
 */
export function showSheets(run, { sheets, hasMore, files }) {
  const figures = sheets.map(({ file, size, page, member }, index) => {
    const name = (member ?? file).split("/").at(-1);
    const label = page === undefined ? name : files.length > 1 ? `${name}, page ${page + 1}` : `Page ${page + 1}`;
    const src = `/api/print/sheet/${index}.png?run=${run}`;
    const image = el("img", { loading: "lazy", src, alt: label, width: Math.round(size[0]), height: Math.round(size[1]) });
    const enlarge = () => {
      find("img", HTMLImageElement, closeUp).replaceWith(el("img", { src: `${src}&large`, alt: label }));
      closeUp.showModal();
    };
    return el("figure", {}, el("button", { onclick: enlarge }, image), el("figcaption", {}, label));
  });
  fill(find("#sheets"), figures, hasMore && el("p", { class: "empty" }, "The rest are in the download."));
}

closeUp.addEventListener("click", () => closeUp.close());
