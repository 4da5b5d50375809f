// The Layouts view: click pieces and paint terrain onto the board, see it judged, and save it.

import { post } from "./api.js";
import { Board } from "./board.js";
import { button, byId, capitalised, fill, h, keep, prose, refill } from "./dom.js";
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
/** A kind of terrain, or null while clicks place the family's own pieces. */
let brush = null;
/** The squares under a brush that has not yet been lifted. */
let stroke = null;
let queue = Promise.resolve();

function change(action, body, offer) {
  queue = queue.then(() => attempt("Loading the rules…", () => post(`layout/${action}`, body), offer));
  return queue;
}

function extendStroke({ clientX, clientY }) {
  const square = stroke && document.elementFromPoint(clientX, clientY)?.dataset.square;
  if (!square || stroke.has(square)) return;
  stroke.add(square);
  showBoard();
}

function endStroke({ type }) {
  if (stroke?.size && type === "pointerup") change("paint", { brush, squares: [...stroke] });
  const wasPainting = stroke;
  stroke = null;
  if (wasPainting) showBoard();
}

board.element.addEventListener("pointerdown", (event) => {
  stroke = brush && event.button === 0 ? new Set() : null;
  extendStroke(event);
});
board.element.addEventListener("pointermove", extendStroke);
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, endStroke);
board.element.addEventListener("keydown", ({ key, target }) => {
  if (brush && ["Enter", " "].includes(key)) change("paint", { brush, squares: [target.dataset.square] });
});

function showBoard() {
  const { noun, toggles, brushes } = shownDraft;
  const tools = [...(noun ? [[null, `${capitalised(noun)}s`]] : []), ...brushes];
  if (!tools.some(([value]) => value === brush)) brush = (noun ? tools[0] : tools.at(-1))[0];
  const marks = brush ? [...(stroke ?? [])].map((square) => [square, "proposed"]) : toggles.map((square) => [square, "toggle"]);
  board.show(shownDraft, new Map(marks), { toggle: `${noun} can go here` });
  board.element.classList.toggle("is-painting", Boolean(brush));
  byId("layout-help").textContent = brush
    ? "Click or drag over the board to paint it."
    : `Click the marked squares to add or remove ${noun}s.`;
  const tool = ([value, title]) => {
    const take = () => ((brush = value), showBoard());
    return button(title, take, { ariaPressed: value === brush });
  };
  refill(byId("brushes"), [tools, brush], () => tools.length > 1 && tools.map(tool));
}

function click(square) {
  if (brush) return;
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
  showBoard();
  byId("layout-words").textContent = draft.words || "The board as it is";
  refill(byId("layout-names"), [layouts, draft.name], () =>
    layouts.map((name) =>
      button(name, () => change("choose", { name }), { ariaPressed: name === draft.name }),
    ),
  );
  showJudgement(draft.judgement);
  showFigures(draft.judgement, draft.board.size_mm);
}
