// The tuner at work, and the mixes that it offers.

import { post } from "./api.js";
import { button, byId, capitalised, counted, fill, h, prose, refill } from "./dom.js";
import { findingList } from "./findings.js";
import { attempt } from "./notices.js";
import { changeChip } from "./unsaved.js";
import { progress, standingMark } from "./verdict.js";

const [head, work, offers] = [h("header"), h("div"), h("div")];
fill(byId("tuning"), head, work, offers);

function offer({ met, trade_off, changes, rows }, onTry) {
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
    h("h3", {}, met ? "Met the targets" : "Missed a target"),
    h("p.small", {}, prose(capitalised(trade_off))),
    h("p", {}, changes.map(changeChip)),
    h("ul.measures", {}, rows.map(row)),
    changes.length > 0 && h("button.primary", { onclick: onTry }, "Try this mix"),
  );
}

function heading({ ok, answers }, isOld) {
  if (isOld) return "The game has changed since it was tuned. These figures are for the earlier version.";
  if (!ok) return "No mix that was found meets every target. These come nearest.";
  if (!answers[0].changes.length) return "The mix that was tuned needed no change.";
  return answers.every(({ met }) => met) ? "These mixes meet the targets." : "The first mix meets the targets.";
}

function outcome(result, isOld, onTry) {
  const { tried, answers, findings } = result;
  return [
    h("p.outcome", {}, `${heading(result, isOld)} `, h("span.small", {}, `${counted(tried, "version")} tried.`)),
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
  const { running, result, failure, is_old } = task;
  const stop = () => attempt("Stopping…", () => post("tune/stop"));
  refill(head, running, () => [
    h("h2", {}, "Tuning"),
    button(running ? "Stop" : "Close", stop, { "data-key": "stop" }),
  ]);
  fill(work, progress(task));
  refill(offers, [result, failure, is_old], () => [findingList(failure), result && outcome(result, is_old, onTry)]);
}
