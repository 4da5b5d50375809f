// Opens the page, switches between its views, and passes the server's status on to them.

import { chooseGame, get } from "./api.js";
import * as design from "./design.js";
import { byId, counted, fill, h, refill } from "./dom.js";
import * as files from "./files.js";
import { findingList } from "./findings.js";
import { showGameList } from "./game_list.js";
import * as layouts from "./layouts.js";
import { offerNewProject } from "./new_project.js";
import { attempt, dismiss, setServerNotice } from "./notices.js";
import * as play from "./play.js";
import { showUnsaved } from "./unsaved.js";

const RETRY_MS = 2000;
const views = { design, files, layouts, play };
let status;
let current;
let drawn = [];

function showView() {
  const asked = location.hash.slice(1);
  const offered = { design: true, files: status.files.length > 0, layouts: status.has_layouts, play: status.has_rules };
  const name = offered[asked] === true ? asked : "design";
  const isReady = status.revision > 0 || name === "files";
  for (const key of Object.keys(views)) byId(`${key}-view`).hidden = key !== name || !isReady;
  document.body.dataset.view = name;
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
  showUnsaved(status, ["design", "files"].includes(name));
  if (isReady) views[name].update(status, isNew);
}

function showMistakes() {
  // The last proofs stay until there are new ones, so that the page does not jump at every edit.
  drawn = status.proofs?.result?.filter(({ severity }) => severity === "error") ?? drawn;
  const findings = status.mistakes.length ? status.mistakes : drawn;
  let words = "This would show on the printed pieces.";
  if (status.mistakes.length) {
    words = status.revision
      ? "Mend the file and save it. Until then, Design and Play show the last good version."
      : "Mend the file and save it.";
  }
  byId("mistakes").hidden = !findings.length;
  document.body.classList.toggle("is-broken", status.mistakes.length > 0);
  refill(byId("mistakes"), [findings, words], () => [
    h("summary", {}, h("b", {}, counted(findings.length, "mistake")), ` ${words}`),
    findingList(findings, (finding) => files.lineButton(finding, status.files)),
  ]);
}

function showStatus() {
  document.title = `${status.title} · pnp studio`;
  byId("title").textContent = status.title;
  byId("file").textContent = [status.file, ...status.overrides].join(" · ");
  byId("views").hidden = false;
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
  const list = await get("/games");
  const asked = new URLSearchParams(location.search).get("game");
  const named = list.games.find(({ key, number }) => [key, String(number)].includes(asked));
  const game = asked === null && !list.is_choosing ? list.games[0] : named;
  if (list.is_choosing) byId("home").href = "/";
  if (!game) {
    fill(byId("title"), "Choose a game");
    if (list.is_choosing) offerNewProject(list);
    return showGameList(list, asked === null ? "" : `There is no game “${asked}” here. Choose one of these.`);
  }
  chooseGame(game.number);
  status = await get("status");
  showStatus();
  addEventListener("hashchange", showView);
  follow();
}

attempt("Reading the game…", open);
