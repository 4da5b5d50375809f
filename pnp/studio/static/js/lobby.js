// Choosing who plays, or a replay to open. The choices outlast a reload.

import { get } from "./api.js";
import { button, byId, capitalised, fill, h, refill } from "./dom.js";
import { titleCard } from "./game_list.js";
import { attempt } from "./notices.js";
import { showRules } from "./rulebook.js";

const PERSON = "person";
const [DRAFT, NAMED] = ["draft", "named:"];
const PACES = [
  ["steady", "Pause before each move"],
  ["quick", "Reply at once"],
];
const STORAGE_KEY = `lobby ${location.search}`;
const cover = h("div");
const chosen = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "{}");

export const wantsQuickBot = () => chosen.pace === "quick";

/** Keeps the earlier choice while it is on offer. */
function settle(name, values, usual = values[0]) {
  if (!values.includes(chosen[name])) chosen[name] = usual;
  return chosen[name];
}

function select(name, label, options, usual) {
  const values = options.map(([value]) => value);
  const current = settle(name, values, usual);
  const made = options.map(([value, title]) => h("option", { value, selected: value === current }, title));
  return options.length > 1 && h("label", {}, label, h("select", { name, "data-key": name }, made));
}

function modes(tables, solo) {
  const most = tables.at(-1)?.length ?? 1;
  const isPair = most === 2;
  const offered = [
    most > 1 && ["bot", isPair ? "Against a bot" : "Against bots", "You see only what a player would"],
    most > 1 && ["people", isPair ? "Two people" : "Several people", "One screen, covered between turns"],
    (solo || tables[0].length === 1) && ["solo", "Alone", solo ?? "The game for one player"],
  ].filter(Boolean);
  const values = offered.map(([value]) => value);
  const current = settle("mode", values);
  return offered.map(([value, title, words]) => {
    const input = h("input", { type: "radio", name: "mode", value, checked: value === current });
    input.dataset.key = `mode ${value}`;
    return h("label.mode", {}, input, h("b", {}, title), h("span.small", {}, words));
  });
}

/** The fields that fill the seats, and who then sits in each. */
function seating({ tables, bots, usual_bot }) {
  if (chosen.mode === "solo") return { fields: [], players: [PERSON] };
  const shared = tables.filter(({ length }) => length > 1);
  const sizes = shared.map(({ length }) => [String(length), length]);
  const fields = [select("seats", "Number of players", sizes)];
  const sides = shared.find(({ length }) => String(length) === chosen.seats);
  const botOptions = bots.map(([name, habit]) => [name, `${capitalised(name)}: ${habit}`]);
  if (chosen.mode === "bot") {
    const seats = sides.map((title, seat) => [String(seat), title]);
    fields.push(select("bot", "Opponent", botOptions, usual_bot), select("seat", "Your side", seats));
    return { fields, players: sides.map((_, seat) => (String(seat) === chosen.seat ? PERSON : chosen.bot)) };
  }
  const options = [[PERSON, "A person"], ...(sides.length > 2 ? botOptions : [])];
  fields.push(sides.map((title, seat) => select(`seat ${seat}`, title, options)));
  return { fields, players: sides.map((_, seat) => chosen[`seat ${seat}`]) };
}

function replayButton(act) {
  const file = h("input", { type: "file", accept: ".json", hidden: true });
  file.onchange = async () => {
    const [picked] = file.files;
    if (picked) await act("open", { name: picked.name, text: await picked.text() }, "Reading the replay…");
    file.value = "";
  };
  return [button("Open a replay", () => file.click()), file];
}

function form(state, layouts, hasDraft, act) {
  const element = h("form");
  const setUps = [
    ["", "As the rules say"],
    ...(hasDraft ? [[DRAFT, "The one on the Layouts view"]] : []),
    ...layouts.map((name) => [NAMED + name, `Layout: ${name}`]),
  ];
  const [choices, start] = [h("div.choices"), h("button.primary", { "data-first": "" }, "Start the game")];
  let players;

  function show() {
    const radios = h("div.modes", { role: "radiogroup", ariaLabel: "Players" }, modes(state.tables, state.solo));
    const seats = seating(state);
    players = seats.players;
    const pace = players.some((player) => player !== PERSON) && select("pace", "The bot's pace", PACES);
    fill(choices, radios, h("div.pair", {}, seats.fields, pace, select("layout", "Set-up", setUps)));
  }
  element.onchange = ({ target }) => {
    if (!target.name) return;
    chosen[target.name] = target.value;
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(chosen));
    show();
  };
  element.onsubmit = (event) => {
    event.preventDefault();
    const layout = chosen.layout.startsWith(NAMED) ? chosen.layout.slice(NAMED.length) : null;
    act("start", { players, layout, from_desk: chosen.layout === DRAFT }, "Setting up…");
  };
  show();
  fill(element, choices, h("div.buttons", {}, start, button("Rules", showRules), replayButton(act)));
  return element;
}

export function showLobby(state, { layouts, desk: draft, title }, act) {
  refill(cover, title, () => {
    attempt("Drawing…", async () => fill(cover, titleCard(await get("cover"))));
    return [];
  });
  refill(byId("lobby"), [state.bots, state.tables, layouts, !draft], () => [
    cover,
    form(state, layouts, Boolean(draft), act),
  ]);
}
