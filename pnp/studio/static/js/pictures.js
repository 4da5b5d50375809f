// <pnp-picture>: one of the server's drawings. Only those in view are asked for, and only changed ones sent.

import { Refusal, post } from "./api.js";
import { h } from "./dom.js";
import { showFailure } from "./notices.js";

const BATCH = 24;
const SHEET_BATCH = 3; // Sheets are slower, so each row is shown as it comes.
const MAX_KEPT = 400;
const cache = new Map();
const inView = new Set();
let revision = 0;
let isFetching = false;

export function parseSvg(text) {
  const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  Object.assign(svg.style, { display: "block", width: "100%", height: "100%" });
  svg.setAttribute("aria-hidden", "true");
  return svg;
}

async function decodeJpeg(base64) {
  const image = h("img", { src: `data:image/jpeg;base64,${base64}`, alt: "", decoding: "sync" });
  Object.assign(image.style, { display: "block", width: "100%", height: "100%" });
  await image.decode();
  return image;
}

class Picture extends HTMLElement {
  #key;
  #digest;

  constructor() {
    super();
    this.attachShadow({ mode: "open" }); // Each drawing names its parts alike, so each needs its own scope.
  }

  get key() {
    return this.#key;
  }

  /** The old picture stays until the new one has come. */
  set key(key) {
    this.#key = key;
    if (!key) this.clear();
    this.paint();
    if (inView.has(this)) fetchStale();
  }

  connectedCallback() {
    observer.observe(this);
  }

  disconnectedCallback() {
    observer.unobserve(this);
    inView.delete(this);
  }

  paint() {
    const entry = cache.get(this.#key);
    if (!entry?.art) return;
    this.dataset.revision = entry.revision;
    if (entry.digest === this.#digest) return;
    this.dataset.digest = this.#digest = entry.digest;
    this.shadowRoot.replaceChildren(entry.art.cloneNode(true));
  }

  clear() {
    this.#digest = undefined;
    delete this.dataset.digest;
    this.shadowRoot.replaceChildren();
  }
}

const observer = new IntersectionObserver(
  (changes) => {
    for (const { target, isIntersecting } of changes) {
      if (isIntersecting && target.isConnected) {
        inView.add(target);
        target.paint();
      } else if (inView.delete(target)) target.clear();
    }
    fetchStale();
  },
  { rootMargin: "200px" },
);

function staleKeys(arriving = []) {
  const isStale = (key) => key && !arriving.includes(key) && cache.get(key)?.revision !== revision;
  const stale = [...inView].filter(({ key }) => isStale(key));
  const distance = new Map(stale.map((element) => [element, Math.abs(element.getBoundingClientRect().top)]));
  stale.sort((one, other) => distance.get(one) - distance.get(other));
  const most = stale[0]?.closest("#sheets") ? SHEET_BATCH : BATCH;
  return [...new Set(stale.map(({ key }) => key))].slice(0, most);
}

function sheetPixels() {
  return Math.round((document.querySelector("#sheets pnp-picture")?.clientWidth ?? 0) * devicePixelRatio);
}

async function fetchBatch(keys) {
  if (!keys.length) return null;
  const askedIn = revision;
  const known = new Map(keys.map((key) => [key, cache.get(key)])); // The cache may drop them meanwhile.
  const wanted = Object.fromEntries(keys.map((key) => [key, known.get(key)?.digest ?? ""]));
  const { pictures } = await post("pictures", { wanted, sheet_px: sheetPixels() });
  return { keys, askedIn, known, pictures };
}

async function showBatch({ keys, askedIn, known, pictures }) {
  for (const key of keys) {
    const { digest, svg, jpeg, failure } = pictures[key] ?? {};
    const art = svg ? parseSvg(svg) : jpeg && (await decodeJpeg(jpeg));
    const entry = art ? { digest, art } : known.get(key);
    cache.delete(key);
    cache.set(key, { ...entry, revision: askedIn });
    if (failure) showFailure(new Refusal(failure));
  }
  for (const element of inView) element.paint();
  const needed = new Set([...inView].map(({ key }) => key));
  for (const key of cache.keys()) if (cache.size > MAX_KEPT && !needed.has(key)) cache.delete(key);
}

async function fetchStale() {
  if (isFetching) return;
  isFetching = true;
  try {
    await Promise.resolve(); // Lets the rest of this render join the batch.
    let batch;
    do {
      // The server draws each batch while the browser is showing the one before.
      [batch] = await Promise.all([fetchBatch(staleKeys(batch?.keys)), batch && showBatch(batch)]);
    } while (batch || staleKeys().length);
  } catch (error) {
    showFailure(error);
  } finally {
    isFetching = false;
  }
}

/** The game has changed, so any picture may have. */
export function redraw(newRevision) {
  revision = Math.max(revision, newRevision);
  fetchStale();
}

customElements.define("pnp-picture", Picture);

export const picture = (key, sizeMm) =>
  h("pnp-picture", { key, "--width-mm": sizeMm?.[0], "--height-mm": sizeMm?.[1] });
