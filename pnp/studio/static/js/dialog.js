// The one dialog: a closer look, the rules, a form, or a question.

import { button, byId, fill, h } from "./dom.js";
import { picture } from "./pictures.js";

const dialog = byId("dialog");
dialog.addEventListener("mousedown", ({ target }) => target === dialog && dialog.close());

export const closeDialog = () => dialog.close();

/** `kind` is a class for its style. */
export function showDialog(kind, title, ...contents) {
  Object.assign(dialog, { className: kind, ariaLabel: title });
  const header = h("header", {}, h("h2", {}, title), button("Close", closeDialog));
  fill(byId("dialog-body"), header, contents);
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}

export const zoomOn = (title, key, sizeMm, isPage = false) =>
  showDialog(isPage ? "zoom paper" : "zoom", title, picture(key, sizeMm));

/** Asks before something is lost. `answers` are pairs of a label and what it does. */
export function askFirst(title, words, ...answers) {
  const choose = ([label, work]) =>
    button(label, () => {
      closeDialog();
      work();
    });
  showDialog("question", title, h("p", {}, words), h("div.buttons", {}, answers.map(choose)));
}
