// The Files view: the spec, its rules, rulebook and tables as text, with each mistake at its line.

import { post } from "./api.js";
import { button, byId, h, refill } from "./dom.js";
import { inTurn } from "./edits.js";
import { findingList } from "./findings.js";

const box = byId("file-text");
/** By name: the `saved` text and its `version`, and what has been `typed` over it. */
const texts = new Map();
let status, current, wantedLine, shownReading, typingListener;

export const onTyping = (listener) => (typingListener = listener);
export const unsavedTexts = () => [...texts].filter(([, { saved, typed }]) => saved !== typed).map(([name]) => name);

function remember(name, { text, version }) {
  texts.set(name, { saved: text, typed: text, version });
}

export function dropTexts(names) {
  for (const name of names) texts.delete(name);
  typingListener();
  if (names.includes(current)) open(current);
}

/** Says whether all were saved. */
export async function saveTexts() {
  for (const name of unsavedTexts()) {
    const file = texts.get(name);
    const sent = { name, text: file.typed, version: file.version };
    const answer = await inTurn("Saving…", () => post("file/save", sent));
    if (!answer) return false;
    Object.assign(file, { saved: answer.text, version: answer.version });
    typingListener();
  }
  return true;
}

async function open(name) {
  current = name;
  const isUnsaved = () => unsavedTexts().includes(name);
  if (!isUnsaved()) {
    const answer = await inTurn("Opening…", () => post("file", { name }));
    if (!answer) texts.delete(name);
    else if (!isUnsaved()) remember(name, answer);
  }
  if (name !== current) return;
  box.disabled = !texts.has(name);
  const text = texts.get(name)?.typed ?? "";
  if (box.value !== text) box.value = text;
  show();
  if (wantedLine) goToLine(wantedLine);
}

function goToLine(line) {
  const start = box.value.split("\n", line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  wantedLine = null;
  box.focus({ preventScroll: true });
  box.setSelectionRange(start, start);
  byId("line-marks").querySelector(`[data-line="${line}"]`)?.scrollIntoView({ block: "center" });
}

/** A button that goes to a finding's line, if the page can edit its file. */
export function lineButton({ file, line }, files) {
  function go() {
    [current, wantedLine] = [file, line];
    if (location.hash === "#files") open(file);
    else location.hash = "#files";
  }
  return line && files.includes(file) && button(`Go to line ${line}`, go, { className: "slight" });
}

function show() {
  const { mistakes, verdict, proofs, files } = status;
  const judged = [verdict?.failure, verdict?.result?.findings, proofs?.result].flatMap((some) => some ?? []);
  const findings = (mistakes.length ? mistakes : judged).filter(({ file, severity }) => file === current && severity !== "note");
  const lines = box.value.split("\n").length;
  box.rows = lines + 1;
  refill(byId("file-names"), [files, current], () =>
    files.map((name) => button(name.split(/[\\/]/).pop(), () => open(name), { ariaPressed: name === current })),
  );
  refill(byId("line-numbers"), lines, () => Array.from({ length: lines }, (_, index) => index + 1).join("\n"));
  const mark = ({ line, severity }) => h(`i.${severity}`, { "--line": line, "data-line": line });
  refill(byId("line-marks"), findings, () => findings.filter(({ line }) => line).map(mark));
  refill(byId("file-findings"), findings, () =>
    findingList(findings, (finding) => lineButton(finding, files)) || h("p.small", {}, "No mistakes were found in the saved file."),
  );
}

box.oninput = () => {
  texts.get(current).typed = box.value;
  show();
  typingListener();
};
box.onkeydown = (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  byId("save").click();
};
addEventListener("beforeunload", (event) => unsavedTexts().length && event.preventDefault());

export function update(next, isNew) {
  status = next;
  const isKnown = status.files.includes(current) || unsavedTexts().includes(current);
  if (isNew || status.readings !== shownReading) open(isKnown ? current : status.files[0]);
  else show();
  shownReading = status.readings;
}
