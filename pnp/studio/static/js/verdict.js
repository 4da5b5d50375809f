// The validator's verdict as it sharpens, beside the figures from before the change.

import { button, capitalised, counted, fill, h, prose, refill } from "./dom.js";
import { findingList } from "./findings.js";

const STANDINGS = {
  pass: ["pass", "✓"],
  fail: ["fail", "✗"],
  "fail (advisory)": ["close", "!"],
  "too close to call": ["close", "?"],
};
const HEADROOM = 1.2;

export function standingMark(verdict) {
  const [kind, sign] = STANDINGS[verdict] ?? ["none", ""];
  return h(
    `span.standing.${kind}`,
    { role: verdict ? "img" : null, ariaLabel: verdict, title: verdict },
    sign,
  );
}

/** The target as a band, the estimate's interval as a bar, and the earlier value as a ring. */
function gauge({ value, low, high, min, max, is_share }, earlier) {
  const end = is_share ? 1 : HEADROOM * Math.max(value, high, min, max, earlier ?? 0) || 1;
  const at = (place) => `${(100 * Math.min(place ?? end, end)) / end}%`;
  return h(
    "div.gauge",
    { ariaHidden: "true" },
    h("i.band", { "--from": at(min ?? 0), "--to": at(max) }),
    earlier !== undefined && h("i.earlier", { "--from": at(earlier) }),
    h("i.interval", { "--from": at(low ?? 0), "--to": at(high) }),
  );
}

function measure(row, earlier, showsBot) {
  const detail = [row.interval, row.target && `target ${row.target}`].filter(Boolean).join(" · ");
  return h(
    "li.measure",
    { "data-measure": row.measure },
    standingMark(row.verdict),
    h("span.label", {}, capitalised(row.measure), showsBot && h("span.small", {}, ` ${row.bot}`)),
    h("span.was", {}, earlier?.value && `was ${earlier.value}`),
    h("b.value", {}, row.value || "–"),
    row.scale && gauge(row.scale, earlier?.scale?.value),
    h("span.small.detail", {}, detail),
  );
}

function measures(allRows, earlierRows = []) {
  const rows = allRows.filter(({ verdict }) => verdict !== "not played");
  const showsBot = new Set(rows.map(({ bot }) => bot).filter(Boolean)).size > 1;
  const earlier = (row) => earlierRows.find((old) => old.measure === row.measure && old.bot === row.bot);
  return h(
    "ul.measures",
    {},
    rows.map((row) => measure(row, earlier(row), showsBot)),
  );
}

export function progress({ running, note, share }) {
  return (
    running &&
    h("div.working", {}, h("progress", { value: share, ariaLabel: "Progress" }), note || "Starting…")
  );
}

function headline({ ok, headline: words, games, rows }, isStale) {
  const basis = games > 0 && h("span.small", {}, `from ${counted(games, "simulated game")}`);
  if (isStale || !words) return h("p.headline", {}, h("b", {}, "Judging…"));
  const isDoubtful = rows.some(({ verdict }) => verdict in STANDINGS && verdict !== "pass");
  const mood = !ok ? "bad" : isDoubtful ? "close" : "good";
  return h(`p.headline.${mood}`, {}, h("b", {}, words), basis);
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
    const heading = task.failure.length ? { ok: false, headline: "Cannot be judged" } : result;
    const findings = [...task.failure, ...result.findings, ...warnings];
    element.classList.toggle("is-stale", isStale);
    if (!isStale) element.dataset.taskId = task.task_id;
    refill(top, [heading.headline, heading.games, isStale], () => headline(heading, isStale));
    const offersMore = !task.running && result.games > 0 && !result.thorough;
    const title = "What --thorough does: more games, and the search bot too. It takes minutes.";
    fill(work, progress(task), offersMore && button("Judge thoroughly", onThorough, { title }));
    const earlier = isStale ? undefined : before?.result?.rows; // Old figures are not their own "was".
    refill(body, [result.rows, result.summary, findings, earlier], () => {
      const summary = result.summary.map((sentence) => h("p.summary", {}, prose(sentence)));
      const [errors, others] = [true, false].map((is) =>
        findings.filter((f) => (f.severity === "error") === is),
      );
      const rows = measures(result.rows, earlier);
      if (summaryFirst) return [summary, findingList(errors), rows, findingList(others)];
      return [rows, findingList([...errors, ...others]), summary];
    });
  };
}
