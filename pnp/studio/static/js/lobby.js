// Choosing who plays, or a replay to open.

import { get } from "./api.js";
import { button, byId, capitalised, fill, h, refill } from "./dom.js";
import { attempt } from "./notices.js";
import { titleCard } from "./game_list.js";

const PERSON = "person";
const MODES = [
  ["bot", "Against a bot", "Solitaire, with its secrets kept from you"],
  ["two", "Two people", "One screen, covered between turns"],
  ["solo", "Alone", "Get across, with nobody in the way"],
];
const cover = h("div");
const chosen = { mode: "bot", bot: "greedy", seat: "0", layout: "", pace: "steady" };

export const wantsQuickBot = () => chosen.pace === "quick";

function select(name, label, options) {
  if (!options.some(([value]) => value === chosen[name])) chosen[name] = options[0][0];
  const made = options.map(([value, title]) =>
    h("option", { value, selected: value === chosen[name] }, title),
  );
  return h(`label.for-${name}`, {}, label, h("select", { name, "data-key": name }, made));
}

function mode([value, title, words]) {
  const input = h("input", { type: "radio", name: "mode", value, checked: value === chosen.mode });
  return h("label.mode", {}, input, h("b", {}, title), h("span.small", {}, words));
}

function request() {
  const against = chosen.seat === "0" ? [PERSON, chosen.bot] : [chosen.bot, PERSON];
  const players = { bot: against, two: [PERSON, PERSON], solo: [PERSON] }[chosen.mode];
  const layout = chosen.layout.startsWith("named:") ? chosen.layout.slice("named:".length) : null;
  return { players, layout, from_desk: chosen.layout === "desk" };
}

function form({ bots, sides }, layouts, hasDesk, act) {
  const file = h("input", { type: "file", accept: ".json", hidden: true });
  file.onchange = async () => {
    const [picked] = file.files;
    if (picked) await act("open", { name: picked.name, text: await picked.text() }, "Reading the replay…");
    file.value = "";
  };
  const setUps = [
    ["", "As the rules say"],
    ...(hasDesk ? [["desk", "The one on the Layouts view"]] : []),
    ...layouts.map((name) => [`named:${name}`, `Layout: ${name}`]),
  ];
  const onchange = ({ target }) => target.name && (chosen[target.name] = target.value);
  const onsubmit = (event) => {
    event.preventDefault();
    act("start", request(), "Setting up…");
  };
  return h(
    "form",
    { onchange, onsubmit },
    h("div.modes", { role: "radiogroup", ariaLabel: "Players" }, MODES.map(mode)),
    h(
      "div.pair",
      {},
      select(
        "bot",
        "Opponent",
        bots.map(([name, habit]) => [name, `${capitalised(name)}: ${habit}`]),
      ),
      select(
        "seat",
        "Your side",
        sides.map(({ title }, seat) => [String(seat), title]),
      ),
      select("pace", "The bot's pace", [
        ["steady", "Pause before each move"],
        ["quick", "Reply at once"],
      ]),
      select("layout", "Set-up", setUps),
    ),
    h(
      "div.buttons",
      {},
      h("button.primary", { "data-key": "start", "data-first": "" }, "Start the game"),
      button("Open a replay", () => file.click()),
      file,
    ),
  );
}

export function showLobby(state, { layouts, desk, title }, act) {
  refill(cover, title, () => {
    attempt("Drawing…", async () => fill(cover, titleCard(await get("cover"))));
    return [];
  });
  refill(byId("lobby"), [state.bots, state.sides, layouts, !desk], () => [
    cover,
    form(state, layouts, !!desk, act),
  ]);
}
