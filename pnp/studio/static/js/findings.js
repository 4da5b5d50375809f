// Errors, warnings and notes: the cause, its line, and what to do.

import { capitalised, h, prose } from "./dom.js";

function finding({ severity, message, file, line, excerpt, hint }, action) {
  const where = [file?.split(/[\\/]/).pop(), line && `line ${line}`].filter(Boolean).join(", ");
  const isLine = excerpt && !excerpt.startsWith("--"); // The studio's own changes are told as options.
  return h(
    `li.finding.${severity}`,
    {},
    h("p.where", { title: file }, h("b", {}, severity), where, action),
    h("p", {}, prose(capitalised(message))),
    isLine && h("pre", {}, line && h("span", {}, line), excerpt),
    hint && h("p.hint", {}, prose(capitalised(hint))),
  );
}

/** `actionFor` may give a button to go with each. */
export function findingList(findings, actionFor) {
  const items = findings.map((one) => finding(one, actionFor?.(one)));
  return items.length > 0 && h("ul.findings", {}, items);
}
