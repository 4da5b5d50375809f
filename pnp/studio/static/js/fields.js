// A labelled box for one value of the spec. It sends what is typed, and shows a refusal beside itself.

import { Refusal } from "./api.js";
import { capitalised, fill, h, prose } from "./dom.js";
import { change } from "./edits.js";

const LONG_TEXT = 40;

function control({ text, choices = [], default: usual, isLong }) {
  if (!choices.length) return h(isLong || text.length > LONG_TEXT ? "textarea" : "input", { placeholder: usual, rows: 4 });
  const options = [...new Set([...choices, text || usual])];
  return h(
    "select",
    {},
    options.map((value) => h("option", { value }, value)),
  );
}

/** `request` gives the path and the body that set the value to a text. */
export function field(about, request) {
  const [box, fault] = [control(about), h("p.fault", { role: "alert" })];
  const help = about.meaning && h("span.small", {}, prose(about.meaning));

  function explain(error) {
    if (!(error instanceof Refusal)) return false;
    const [{ message, hint }] = error.findings;
    box.ariaInvalid = true;
    fill(fault, prose(`${capitalised(message)}. Not changed: ${hint}`));
    return true;
  }
  box.onchange = async () => {
    box.ariaInvalid = null;
    fill(fault);
    await change("Redrawing…", ...request(box.value), explain);
  };

  function update({ text, default: usual }) {
    if (document.activeElement !== box && !box.ariaInvalid) box.value = box.options ? text || usual : text;
  }
  update(about);
  return { element: h("div.field", {}, h("label", {}, h("b", {}, about.title), box), fault, help), update };
}
