// The bar at the foot of every view: what is not yet saved, and what had to give way to an edit elsewhere.

import { post } from "./api.js";
import { closeDialog, showDialog } from "./dialog.js";
import { button, byId, counted, h, refill } from "./dom.js";
import { afterEdits, change } from "./edits.js";
import { dropTexts, onTyping, saveTexts, unsavedTexts } from "./files.js";
import { attempt, tell } from "./notices.js";

let [changes, isAlwaysShown] = [[], false];

export const changeChip = ({ name, was, now }) =>
  h("span.change", {}, `${name} `, was !== null && `${was} → `, h("b", {}, now));

function all() {
  const undo = (number) => () => change("Going back…", "discard", { change: number });
  return [
    ...changes.map((one, number) => ({ ...one, undo: undo(number) })),
    ...unsavedTexts().map((name) => ({ name, was: null, now: "edited, and used once you save", undo: () => dropTexts([name]) })),
  ];
}

function listAll() {
  const undo = (one) => button("Undo", () => (closeDialog(), one.undo()), { ariaLabel: `Undo: ${one.name}` });
  const rows = all().map((one) => h("li", {}, changeChip(one), undo(one)));
  showDialog("question", "Not yet saved", h("ul.change-list", {}, rows));
}

function show() {
  const [bar, list] = [byId("unsaved"), all()];
  const isHidden = !list.length && !isAlwaysShown;
  if (isHidden && bar.contains(document.activeElement)) document.querySelector("#views [aria-current]").focus();
  bar.hidden = isHidden;
  bar.classList.toggle("has-changes", list.length > 0);
  for (const id of ["save", "discard"]) byId(id).ariaDisabled = !list.length;
  const words = `${counted(list.length, "change")} unsaved`;
  refill(byId("changes"), list, () =>
    list.length ? [button(words, listAll, { "data-key": "list" }), list.map(changeChip)] : "Everything is saved",
  );
}

/** Where edits are made the bar is always there, so that nothing moves under a finger when one is. */
export function showUnsaved(status, isEditing) {
  [changes, isAlwaysShown] = [status.changes, isEditing];
  show();
  byId("dropped").hidden = !status.dropped.length;
  refill(byId("dropped"), status.dropped, () => [
    h("div", {}, status.dropped.map((words) => h("p", {}, words))),
    button("I see", () => attempt("", () => post("dropped/seen"))),
  ]);
}

byId("discard").onclick = () => {
  dropTexts(unsavedTexts());
  if (changes.length) change("Going back…", "discard");
};
byId("save").onclick = async () => {
  const last = await afterEdits(); // Leaving a box for this button has only just sent its change.
  const [hasTexts, hasChanges] = [unsavedTexts().length, changes.length || last?.changes?.length];
  if (!(await saveTexts()) || (hasChanges && !(await change("Saving…", "save")))) return;
  if (hasTexts || hasChanges) tell("Saved.");
};
onTyping(show);
new ResizeObserver(([{ target }]) =>
  document.documentElement.style.setProperty("--dock", `${target.offsetHeight}px`),
).observe(byId("dock"));
