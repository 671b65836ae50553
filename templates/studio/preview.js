// The server renders the page. This swaps in only the cards that changed, so that scroll and focus stay put.
const byId = (id, within = document) => within.getElementById(id);
const cards = byId("cards");

function search() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  let shown = 0;
  for (const card of cards.children) {
    const hidden = !words.every((word) => card.dataset.words.includes(word));
    if (card.hidden !== hidden) card.hidden = hidden;
    shown += !hidden;
  }
  const all = cards.children.length;
  byId("status").value = `${shown === all ? "" : `${shown} of `}${all} ${all === 1 ? "card" : "cards"}`;
}

function update(page) {
  const old = new Map([...cards.children].map((card) => [card.dataset.key, card]));
  const fresh = [...byId("cards", page).children];
  const keys = new Set(fresh.map((card) => card.dataset.key));
  const isWhole = !("onlyChanges" in byId("cards", page).dataset);
  if (isWhole) for (const [key, card] of old) if (!keys.has(key)) card.remove();
  let next = cards.firstElementChild;
  for (const card of fresh) {
    const kept = old.get(card.dataset.key);
    if (kept && kept.getAttribute("style") !== card.getAttribute("style")) {
      kept.setAttribute("style", card.getAttribute("style"));
      kept.replaceChildren(...card.childNodes);
      kept.dataset.look = card.dataset.look;
    } else if (kept && kept.dataset.look !== card.dataset.look) {
      // A picture whose address changes stays up until the new one is in, so nothing flickers.
      const sources = [...card.querySelectorAll("img")];
      kept.querySelectorAll("img").forEach((image, side) => {
        image.src = sources[side].getAttribute("src");
        image.alt = sources[side].alt;
      });
      kept.querySelector("figcaption").replaceWith(card.querySelector("figcaption"));
      kept.dataset.look = card.dataset.look;
    }
    if (kept && kept.dataset.words !== card.dataset.words) kept.dataset.words = card.dataset.words;
    if (kept && kept === next) next = next.nextElementSibling;
    else if (isWhole) cards.insertBefore(kept ?? card, next);
  }
  const wasOpen = document.querySelector("details.sound[open]");
  for (const id of ["diagnostics", "title"]) {
    if (byId(id).textContent !== byId(id, page).textContent) byId(id).replaceChildren(...byId(id, page).childNodes);
  }
  if (wasOpen) document.querySelector("details")?.setAttribute("open", "");
  document.title = page.title;
  document.body.dataset.version = page.body.dataset.version;
  search();
  showCloseUp();
}

async function follow() {
  for (;;) {
    try {
      const seen = document.body.dataset.version;
      if ((await (await fetch(`/wait?version=${seen}`)).text()) !== seen) {
        update(new DOMParser().parseFromString(await (await fetch(`/?since=${seen}`)).text(), "text/html"));
      }
    } catch {
      byId("status").value = "The preview has stopped.";
      document.body.dataset.version = "";
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

let enlarged = null;
function showCloseUp() {
  if (!enlarged?.isConnected) return;
  const closeUp = byId("close-up");
  const [image, guides] = [closeUp.querySelector("img"), enlarged.nextElementSibling];
  Object.assign(image, { src: `${enlarged.src}?large`, alt: enlarged.alt });
  closeUp.setAttribute("style", enlarged.closest("figure").getAttribute("style"));
  closeUp.querySelector("svg")?.remove();
  if (guides) image.after(guides.cloneNode(true));
}

cards.addEventListener("click", (event) => {
  enlarged = event.target.closest(".face")?.querySelector("img");
  showCloseUp();
  if (enlarged) byId("close-up").showModal();
});
byId("close-up").addEventListener("close", () => (enlarged = null));
byId("search").addEventListener("input", search);
const zoom = () => document.documentElement.style.setProperty("--mm", `${byId("zoom").value}px`);
const sides = () => (cards.dataset.sides = byId("sides").value);
byId("zoom").addEventListener("input", zoom);
byId("sides").addEventListener("change", sides);
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== byId("search")) {
    event.preventDefault();
    byId("search").focus();
  }
});
[zoom, sides, search, follow].forEach((start) => start());
