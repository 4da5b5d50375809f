// The Layouts view: click pieces onto the board, see it judged, and save it.

import { post } from "./api.js";
import { Board } from "./board.js";
import { button, byId, h, keep, prose, refill, fill } from "./dom.js";
import { attempt, tell } from "./notices.js";
import { picture } from "./pictures.js";
import { verdictPanel } from "./verdict.js";

const board = new Board(byId("layout-board"), (square) => change("toggle", { square }));
const showJudgement = verdictPanel(byId("judgement"), { summaryFirst: true });
let openedRevision = 0;
let queue = Promise.resolve();

function change(action, body, offer) {
  queue = queue.then(() => attempt("Loading the rules…", () => post(`layout/${action}`, body), offer));
  return queue;
}

async function save(name, overwrite) {
  const offer = ([{ code }]) => code === "layout-exists" && button("Replace it", () => save(name, true));
  if (!(await change("save", { name, overwrite }, offer))) return;
  byId("layout-name").value = "";
  tell(`Saved the layout “${name.trim()}” in the spec.`);
}

byId("layout-form").onsubmit = (event) => {
  event.preventDefault();
  save(byId("layout-name").value, false);
};

function figure() {
  const [art, caption] = [picture(), h("figcaption")];

  function update({ title, caption: words, picture: key }) {
    art.key = key;
    fill(caption, h("b", {}, title), h("span.small", {}, prose(words)));
  }
  return { element: h("figure", {}, art, caption), update };
}

function showFigures({ running, result }, [width, height]) {
  const figures = byId("figures");
  const isStale = running && !result?.figures.length;
  figures.classList.toggle("is-stale", isStale);
  figures.style.setProperty("--width-mm", width);
  figures.style.setProperty("--height-mm", height);
  if (!isStale) keep(figures, result?.figures ?? [], ({ title }) => title, figure);
}

export function update({ revision, desk, layouts }, isNew) {
  if (isNew || revision !== openedRevision) change("open");
  openedRevision = revision;
  byId("layout-tools").hidden = byId("layout-board").hidden = !desk;
  if (!desk) return;
  board.show(desk, new Map(desk.toggles.map((square) => [square, "toggle"])), { toggle: `${desk.noun} can go here` });
  byId("layout-help").textContent = `Click a marked square to put its ${desk.noun} down, or to take it away.`;
  byId("layout-words").textContent = desk.words;
  refill(byId("layout-names"), [layouts, desk.name], () =>
    layouts.map((name) => button(name, () => change("choose", { name }), { ariaPressed: name === desk.name })),
  );
  showJudgement(desk.judgement);
  showFigures(desk.judgement, desk.board.size_mm);
}
