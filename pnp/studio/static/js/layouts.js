// The Layouts view: click pieces onto the board, see it judged, and save it.

import { post } from "./api.js";
import { Board } from "./board.js";
import { button, byId, fill, h, keep, prose, refill } from "./dom.js";
import { attempt, tell } from "./notices.js";
import { picture } from "./pictures.js";
import { zoomOn } from "./dialog.js";
import { verdictPanel } from "./verdict.js";

const board = new Board(byId("layout-board"), click);
const showJudgement = verdictPanel(byId("layout-verdict"), {
  summaryFirst: true,
  onThorough: () => change("thorough"),
});
let openedRevision = 0;
let shownDraft;
let queue = Promise.resolve();

function change(action, body, offer) {
  queue = queue.then(() => attempt("Loading the rules…", () => post(`layout/${action}`, body), offer));
  return queue;
}

function click(square) {
  if (shownDraft.toggles.includes(square)) change("toggle", { square });
  else tell(`No ${shownDraft.noun} can go on ${square}. Choose a marked square.`);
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
  const enlarge = h("button.portrait", {}, art);

  function update({ title, caption: words, picture: key, sizeMm }) {
    art.key = key;
    enlarge.ariaLabel = `Enlarge: ${title}`;
    enlarge.onclick = () => zoomOn(title, key, sizeMm);
    fill(caption, h("b", {}, title), h("span.small", {}, prose(words)));
  }
  return { element: h("figure", {}, enlarge, caption), update };
}

function showFigures({ running, result }, [width, height]) {
  const figures = byId("figures");
  const isStale = running && !result?.figures.length;
  const drawn = (result?.figures ?? []).map((one) => ({ ...one, sizeMm: [width, height] }));
  figures.classList.toggle("is-stale", isStale);
  figures.style.setProperty("--width-mm", width);
  figures.style.setProperty("--height-mm", height);
  if (!isStale) keep(figures, drawn, ({ title }) => title, figure);
}

export function update({ revision, desk: draft, layouts }, isNew) {
  if (isNew || revision !== openedRevision) change("open");
  openedRevision = revision;
  byId("layout-tools").hidden = byId("layout-board").hidden = !draft;
  if (!draft) return;
  shownDraft = draft;
  board.show(draft, new Map(draft.toggles.map((square) => [square, "toggle"])), {
    toggle: `${draft.noun} can go here`,
  });
  byId("layout-help").textContent = `Click the marked squares to add or remove ${draft.noun}s.`;
  byId("layout-words").textContent = draft.words;
  refill(byId("layout-names"), [layouts, draft.name], () =>
    layouts.map((name) =>
      button(name, () => change("choose", { name }), { ariaPressed: name === draft.name }),
    ),
  );
  showJudgement(draft.judgement);
  showFigures(draft.judgement, draft.board.size_mm);
}
