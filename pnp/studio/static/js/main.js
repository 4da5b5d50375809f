// Opens the page, switches between its views, and passes the server's status on to them.

import { get } from "./api.js";
import * as design from "./design.js";
import { byId, fill, h, refill } from "./dom.js";
import { findingList } from "./findings.js";
import * as layouts from "./layouts.js";
import { attempt, dismiss, setServerNotice } from "./notices.js";
import * as play from "./play.js";
import { showGameList } from "./game_list.js";

const RETRY_MS = 2000;
const views = { design, layouts, play };
let status;
let current;

function showView() {
  const asked = location.hash.slice(1);
  const offered = { design: true, layouts: status.has_layouts, play: status.has_rules };
  const name = offered[asked] === true ? asked : "design";
  for (const key of Object.keys(views)) byId(`${key}-view`).hidden = key !== name || !status.revision;
  for (const link of byId("views").children) {
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
    link.hidden = !offered[link.hash.slice(1)];
  }
  const isNew = name !== current;
  if (isNew) {
    scrollTo(0, 0);
    dismiss();
  }
  current = name;
  if (status.revision) views[name].update(status, isNew);
}

function showMistakes() {
  const drawn = status.proofs?.result?.filter(({ severity }) => severity === "error") ?? [];
  const findings = status.mistakes.length ? status.mistakes : drawn;
  let words = "This would show on the printed pieces.";
  if (status.mistakes.length) {
    words = status.revision
      ? "This is the last good version. Mend the file and save it."
      : "Mend the file and save it.";
  }
  byId("mistakes").hidden = !findings.length;
  document.body.classList.toggle("is-broken", status.mistakes.length > 0);
  refill(byId("mistakes"), [findings, words], () => [
    h("header", {}, h("h2", {}, findings.length > 1 ? "Mistakes" : "A mistake"), h("p", {}, words)),
    findingList(findings),
  ]);
}

function showStatus() {
  document.title = `${status.title} · pnp studio`;
  byId("title").textContent = status.title;
  byId("file").textContent = [status.file, ...status.overrides].join(" · ");
  byId("views").hidden = !status.has_rules;
  setServerNotice(status.notice);
  showMistakes();
  showView();
}

const once = (target, event) =>
  new Promise((resolve) => target.addEventListener(event, resolve, { once: true }));

async function awaitRestart() {
  setServerNotice("The studio has stopped. Start it again, and this page will come back.");
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    if (await get("/games").catch(() => null)) return location.reload();
  }
}

async function follow() {
  for (;;) {
    const next = await get(`status?seen=${status.serial}`).catch(() => null);
    if (!next) return awaitRestart();
    if (next.opening !== status.opening) return location.reload(); // Restarted while this tab was hidden.
    const isQuiet = next.serial === status.serial;
    status = next;
    showStatus();
    // A browser allows a site only a few connections, and a forgotten tab should not hold one.
    if (isQuiet && document.hidden) await once(document, "visibilitychange");
  }
}

async function open() {
  const { count } = await get("/games");
  if (count > 1) byId("home").href = "/";
  if (count > 1 && !new URLSearchParams(location.search).has("game")) {
    fill(byId("title"), "Choose a game");
    return showGameList(count);
  }
  status = await get("status");
  showStatus();
  addEventListener("hashchange", showView);
  follow();
}

attempt("Reading the game…", open);
