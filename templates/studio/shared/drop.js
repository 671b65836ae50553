// Files that are dropped on the page.

/**
 * Let files be dropped on any element that matches. Elsewhere a drop does nothing, where it would leave the page.
 * @param {string} selector
 * @param {(files: File[], target: HTMLElement) => unknown} receive
 */
export function acceptDrops(selector, receive) {
  /** @type {HTMLElement | null} */
  let marked = null;

  /** @param {EventTarget | null} over */
  function mark(over) {
    marked?.classList.remove("is-target");
    marked = over instanceof Element ? over.closest(selector) : null;
    marked?.classList.add("is-target");
    return marked;
  }

  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = mark(event.target) ? "copy" : "none";
  });
  addEventListener("dragleave", () => mark(null));
  addEventListener("drop", async (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const target = mark(event.target);
    mark(null);
    if (!target) return;
    const found = [...event.dataTransfer.items].map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesWithin(entry) : [item.getAsFile()].filter((file) => file !== null);
    });
    await receive((await Promise.all(found)).flat(), target);
  });
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<File[]>}
 */
async function filesWithin(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [await new Promise((done, fail) => /** @type {FileSystemFileEntry} */ (entry).file(done, fail))];
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (!batch.length) return files;
    files.push(...(await Promise.all(batch.map(filesWithin))).flat());
  }
}

/**
 * Ask for files in the system's own dialog, which is how a keyboard drops them.
 * @param {{accept?: string, multiple?: boolean}} kind
 * @returns {Promise<File[]>} which never settles if the user cancels
 */
export function chooseFiles(kind) {
  const input = Object.assign(document.createElement("input"), { type: "file" }, kind);
  input.click();
  return new Promise((resolve) => input.addEventListener("change", () => resolve([...(input.files ?? [])])));
}
