// The validator's verdict as it sharpens, beside the figures from before the change.

import { button, capitalised, fill, h, prose, refill } from "./dom.js";
import { findingList } from "./findings.js";

const SIGNS = { pass: "✓", fail: "✗", advisory: "!", close: "?", split: "±" };
const HEADROOM = 1.2;

export function standingMark({ mark, verdict }) {
  const properties = { role: verdict ? "img" : null, ariaLabel: verdict, title: verdict };
  return h(`span.standing.${mark ?? "none"}`, properties, SIGNS[mark]);
}

/** The target as a band, the estimate's interval as a bar, other bots as ticks, the old value as a ring. */
function gauge({ value, low, high, min, max, is_share, panel }, earlier) {
  const end = is_share ? 1 : HEADROOM * Math.max(value, high, min, max, earlier ?? 0, ...panel) || 1;
  const at = (place) => `${(100 * Math.min(place ?? end, end)) / end}%`;
  return h(
    "div.gauge",
    { ariaHidden: "true" },
    h("i.band", { "--from": at(min ?? 0), "--to": at(max) }),
    panel.map((figure) => h("i.other-bot", { "--from": at(figure) })),
    earlier !== undefined && h("i.earlier", { "--from": at(earlier) }),
    h("i.interval", { "--from": at(low ?? 0), "--to": at(high) }),
  );
}

function measure(row, earlier) {
  const detail = [row.interval, row.target && `target ${row.target}`].filter(Boolean).join(" · ");
  const differs = row.lowest && row.lowest.split(" ")[0] !== row.highest.split(" ")[0];
  const range = differs && `From ${row.lowest} to ${row.highest}`;
  return h(
    "li.measure",
    { "data-measure": row.measure },
    standingMark(row),
    h("span.label", {}, capitalised(row.measure), h("span.small", {}, ` ${row.bot}`)),
    h("span.was", {}, earlier?.value && `was ${earlier.value}`),
    h("b.value", {}, row.value || "–"),
    row.scale && gauge(row.scale, earlier?.scale?.value),
    h("span.small.detail", {}, detail),
    range && h("span.small.detail.range", {}, range, row.mark === "split" && h("b", {}, `: ${row.verdict}`)),
  );
}

function measures(rows, earlierRows = []) {
  const earlier = (row) => earlierRows.find((old) => old.measure === row.measure && old.bot === row.bot);
  return h(
    "ul.measures",
    {},
    rows.map((row) => measure(row, earlier(row))),
  );
}

export function progress({ running, note, share }) {
  return (
    running &&
    h("div.working", {}, h("progress", { value: share, ariaLabel: "Progress" }), note || "Starting…")
  );
}

function headline({ mood, headline: words, reason }, isStale) {
  if (isStale || !words) return h("p.headline", {}, h("b", {}, "Judging…"));
  return h(`p.headline.${mood}`, {}, h("b", {}, words), reason && h("span.reason", {}, prose(capitalised(reason))));
}

/** Returns a function that shows a task. Old figures stay, dimmed, until there are new ones. */
export function verdictPanel(element, { summaryFirst = false, onThorough }) {
  const [top, work, body] = [h("div", { role: "status" }), h("div.work"), h("div.figures")];
  fill(element, h("h2", {}, "Verdict"), top, work, body);
  let last;

  return (task, before, warnings = []) => {
    const hasNews = task.result && (task.result.headline || task.result.summary.length);
    if (hasNews || !task.running) last = task.result;
    const isStale = task.running && !hasNews;
    const result = last ?? { rows: [], findings: [], summary: [] };
    const heading = task.failure.length ? { mood: "bad", headline: "Cannot be judged" } : result;
    const findings = [...task.failure, ...result.findings, ...warnings];
    element.classList.toggle("is-stale", isStale);
    if (!isStale) element.dataset.taskId = task.ticket;
    refill(top, [heading.headline, heading.mood, heading.reason, isStale], () => headline(heading, isStale));
    const offersMore = !task.running && result.games > 0 && !result.thorough;
    const title = "Plays many more games, to settle close calls. It takes minutes.";
    fill(work, progress(task), offersMore && button("Judge thoroughly", onThorough, { title }));
    const earlier = isStale ? undefined : before?.result?.rows; // Old figures are not their own "was".
    refill(body, [result.rows, result.summary, findings, earlier], () => {
      const summary = result.summary.map((sentence) => h("p.summary", {}, prose(sentence)));
      const [errors, others] = [true, false].map((is) =>
        findings.filter((f) => (f.severity === "error") === is),
      );
      const rows = [measures(result.rows, earlier), result.basis && h("p.small", {}, result.basis)];
      if (summaryFirst) return [summary, findingList(errors), rows, findingList(others)];
      return [rows, findingList([...errors, ...others]), summary];
    });
  };
}
