// The tuner at work, and the mixes that it offers.

import { post } from "./api.js";
import { button, byId, capitalised, counted, fill, h, prose, refill } from "./dom.js";
import { findingList } from "./findings.js";
import { attempt } from "./notices.js";
import { progress, standingMark } from "./verdict.js";

const [head, work, offers] = [h("header"), h("div"), h("div")];
fill(byId("tuning"), head, work, offers);

export const changeList = (changes) =>
  changes.map(({ name, was, now }) =>
    h("span.change", {}, `${name} `, was !== null && `${was} → `, h("b", {}, now)),
  );

function offer({ trade_off, changes, rows }, onTry) {
  const row = ({ mark, verdict, measure, bot, value }) =>
    h(
      "li.measure",
      {},
      standingMark({ mark, verdict }),
      h("span.label", {}, capitalised(measure), h("span.small", {}, ` ${bot}`)),
      h("b.value", {}, value),
    );
  return h(
    "li.offer",
    {},
    h("h3", {}, prose(capitalised(trade_off))),
    h("p", {}, changeList(changes)),
    h("ul.measures", {}, rows.map(row)),
    changes.length > 0 && h("button.primary", { onclick: onTry }, "Try this mix"),
  );
}

function outcome({ ok, tried, answers, findings }, onTry) {
  let words = "No mix that was found meets every target. These come nearest.";
  if (ok)
    words = answers[0].changes.length ? "These mixes meet the targets." : "It meets its targets as it is.";
  return [
    h("p", {}, `${words} `, h("span.small", {}, `${counted(tried, "version")} tried.`)),
    h(
      "ul.offers",
      {},
      answers.map((answer, index) => offer(answer, () => onTry(index))),
    ),
    findingList(findings),
  ];
}

export function showTuning(task, onTry) {
  byId("tuning").hidden = !task;
  if (!task) return;
  const { running, result, failure } = task;
  const stop = () => attempt("Stopping…", () => post("tune/stop"));
  refill(head, running, () => [
    h("h2", {}, "Tuning"),
    button(running ? "Stop" : "Close", stop, { "data-key": "stop" }),
  ]);
  fill(work, progress(task));
  refill(offers, [result, failure], () => [findingList(failure), result && outcome(result, onTry)]);
}
