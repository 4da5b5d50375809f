// The Design view: totals, printing, and the parts that show the game.

import { download, get, post } from "./api.js";
import { button, byId, h, keep, number, refill } from "./dom.js";
import { afterEdits, change, inTurn, onDesign } from "./edits.js";
import { field } from "./fields.js";
import { showItems } from "./items.js";
import { attempt, tell } from "./notices.js";
import { redraw } from "./pictures.js";
import { showSheets } from "./sheets.js";
import { showTuning } from "./tuning.js";
import { verdictPanel } from "./verdict.js";

const PARTS = ["pieces", "sheets", "rule-values"];
const ITEMS_WORTH_A_SEARCH = 40;
const showVerdict = verdictPanel(byId("verdict"), {
  onThorough: () => inTurn("Starting…", () => post("thorough")),
});
const wantedCounts = new Map();
let design;
let askedRevision = 0;
let isMakingPdf = false;

function showOptions(select, options, chosen) {
  refill(select, options, () => options.map(([value, title]) => h("option", { value }, title)));
  select.value = chosen;
}

function showTotal(noun, total) {
  byId(`${noun}-total`).textContent = number(total);
  byId(`${noun}-total`).previousElementSibling.textContent = total === 1 ? noun : `${noun}s`;
}

function show(next) {
  if (!next || next.revision <= (design?.revision ?? 0)) return;
  design = next;
  const { components, pages, rules, printing } = design;
  redraw(design.revision);
  showTotal("piece", design.pieces);
  showTotal("page", pages.length);
  showOptions(byId("paper"), printing.papers, printing.paper);
  showOptions(byId("backs"), printing.all_backs, printing.backs);
  const tables = design.player_counts.map((count) => [count, count]);
  showOptions(byId("players"), tables, design.players);
  byId("players").parentElement.hidden = tables.length < 2;
  byId("show-rule-values").hidden = !rules.length;
  const ruleBox = (rule) => field(rule, (text) => ["rule", { name: rule.name, text }]);
  keep(byId("rule-values"), rules, ({ name }) => name, ruleBox);
  byId("find").hidden =
    components.flatMap(({ items }) => items).length < ITEMS_WORTH_A_SEARCH && !byId("find").value;
  showItems(components, byId("find").value, setCount);
  showSheets(pages);
}

onDesign(show);

/** Quick steps are merged. Resolves to the item's real count once none is waiting. */
async function setCount(component, key, count) {
  const id = JSON.stringify([component, key]);
  const step = { count };
  wantedCounts.set(id, step);
  const isLatest = () => wantedCounts.get(id) === step;
  show(
    await inTurn("Laying out the sheets…", () =>
      isLatest() ? post("count", { component, key, count }) : null,
    ),
  );
  if (!isLatest()) return undefined;
  wantedCounts.delete(id);
  return design.components.find(({ name }) => name === component)?.items.find((item) => item.key === key)
    ?.count;
}

async function downloadPdf(force) {
  const offer = () => !force && button("Download it anyway", () => downloadPdf(true));
  if (isMakingPdf) return;
  byId("download").ariaDisabled = isMakingPdf = true;
  await afterEdits(); // It follows the steps before it, but does not hold up those after.
  const name = await attempt("Making the PDF…", () => download("pdf", { force }), offer);
  byId("download").ariaDisabled = isMakingPdf = false;
  const advice = force ? "It has the mistakes that were listed." : "Print it at actual size (100%).";
  if (name) tell(`Downloaded ${name}. ${advice}`);
}

for (const name of ["paper", "backs"]) {
  byId(name).onchange = async ({ target }) => {
    await change("Laying out the sheets…", "printing", { [name]: target.value });
    target.value = design.printing[name];
  };
}
byId("players").onchange = async ({ target }) => {
  await change("Laying out the sheets…", "players", { players: Number(target.value) });
  target.value = design.players;
};
for (const name of PARTS) {
  byId(`show-${name}`).onclick = () => {
    for (const part of PARTS) {
      byId(part).hidden = part !== name;
      byId(`show-${part}`).ariaPressed = part === name;
    }
  };
}
byId("find").oninput = ({ target }) => showItems(design.components, target.value, setCount);
byId("download").onclick = () => downloadPdf(false);
byId("tune").onclick = async () => {
  await inTurn("Starting to tune…", () => post("tune"));
  scrollTo(0, 0);
};

export function update(status) {
  if (status.revision > Math.max(askedRevision, design?.revision ?? 0)) {
    askedRevision = status.revision;
    attempt("Laying out the sheets…", () => get("design")).then(show);
    redraw(status.revision); // Pictures keep their keys, so they need not wait for the design.
  }
  byId("tune").hidden = !status.can_tune;
  const warnings = status.proofs?.result?.filter(({ severity }) => severity !== "error");
  showVerdict(status.verdict, status.before, warnings);
  showTuning(status.tuning, (answer) => change("Trying that mix…", "tune/try", { answer }));
}
