// The panel that says whose turn it is and what they can do: a move, a wait, a hand-over, an ending or a replay.

import { emblem } from "./areas.js";
import { button, byId, fill, h, prose } from "./dom.js";
import { die } from "./story.js";

const first = { "data-first": "" };
const primary = { ...first, className: "primary" };
const keyed = (key, properties) => ({ "aria-keyshortcuts": key, "data-shortcut": key, ...properties });
const heading = (side, words) => h("h2", {}, emblem(side), words);

/** Another side's dice are in the story. Beside a player's prompt they would pass for that player's own. */
function dice({ rolls, rolled_by, sides, seat, waits_for }) {
  const roller = rolled_by === null ? sides[seat] : sides.find(({ name }) => name === rolled_by);
  if (!rolls.length || (waits_for === "move" && roller !== sides[seat])) return null;
  const labelled = (roll) =>
    h("span.roll", {}, die(roll), h("span.small", {}, roll.label || `d${roll.faces}`));
  return h("div.dice", {}, roller && h("b.small", {}, `${roller.title}'s roll`), rolls.map(labelled));
}

const news = ({ latest }) => latest && h("p.news", {}, latest);
const undo = (state, actions) => button("Undo", actions.undo, keyed("U", { disabled: !state.can_undo }));

function moving(state, move, actions) {
  const side = state.sides[state.seat];
  const choice = (offered) =>
    button(offered.label, () => actions.play(offered), {
      className: move.holdsPieces || offered !== move.buttons[0] ? "choice" : "choice primary",
      onpointerenter: () => actions.preview(offered.preview),
      onpointerleave: () => actions.preview(),
      onfocus: ({ target }) => target.matches(":focus-visible") && actions.preview(offered.preview),
      onblur: () => actions.preview(),
    });
  const turn = move.turns.length > 1 && button("Turn it", actions.turn, keyed("R"));
  const { rule, proposal, isHint } = move;
  const proposed = isHint ? `The ${state.hint_bot} bot's choice: ${proposal.label}.` : `${proposal?.label}?`;
  const confirm = button("Play it", () => actions.play(proposal), { className: "primary" });
  return [
    heading(side, `${side.title} to play`),
    h("p.prompt", {}, state.prompt),
    h("div.buttons", {}, turn, move.buttons.map(choice)),
    h("div.buttons.tools", {}, button("Hint", actions.hint, keyed("H")), undo(state, actions)),
    !rule && !proposal && news(state),
    rule && h("p.rule", { role: "alert" }, rule),
    proposal && h("p.advice", { role: "alert" }, h("span", {}, proposed), confirm),
  ];
}

function waiting(state, _, actions) {
  const side = state.sides[state.seat];
  const retry = state.botFailure && button("Try again", actions.askBot, primary);
  return [
    heading(side, `${side.title} to play`),
    retry
      ? h("p.rule", { role: "alert" }, `The bot has not moved. ${state.botFailure}`)
      : h("p.prompt.busy", {}, `The ${state.players[state.seat]} bot is thinking…`),
    h("div.buttons", {}, retry),
    h("div.buttons.tools", {}, undo(state, actions)),
    news(state),
  ];
}

function handOver(state, _, actions) {
  const side = state.sides[state.seat];
  return [
    heading(side, `Pass to ${side.title}`),
    h("p.prompt", {}, state.latest),
    h("p", {}, `What comes next is for ${side.title}'s eyes only.`),
    h("div.buttons", {}, button(`I am ${side.title}`, actions.takeOver), undo(state, actions)),
  ];
}

function ended(state, _, actions) {
  return [
    h("h2", {}, state.winners.map((seat) => emblem(state.sides[seat])), state.result),
    h("p.prompt", {}, prose(state.ending)),
    h(
      "div.buttons",
      {},
      button("Step through it", actions.review, primary),
      button("Play again", actions.leave),
      button("Save the replay", actions.saveRecord),
      undo(state, actions),
    ),
  ];
}

// It is kept between steps, so that a drag is not cut short.
const slider = h("input", { type: "range", min: 0, ariaLabel: "Step" });

function replay({ step, steps, players, sides, caption, latest }, _, actions) {
  const go = (label, by, properties) =>
    button(label, () => actions.stepBy(by), { ariaDisabled: step === (by < 0 ? 0 : steps), ...properties });
  Object.assign(slider, { max: steps, oninput: () => actions.step(slider.valueAsNumber) });
  if (!slider.matches(":active")) slider.value = step;
  return [
    heading(null, "Replay"),
    h("p.small", {}, players.map((player, seat) => `${sides[seat].title}: ${player}`).join(" · ")),
    h("p.prompt", {}, h("b", {}, `Step ${step} of ${steps}`), `. ${caption}`),
    h(
      "div.buttons",
      {},
      go("Start", -steps),
      go("Back", -1),
      go("Next", 1, primary),
      go("End", steps),
    ),
    news({ latest }),
  ];
}

const PANELS = { move: moving, bot: waiting, "hand-over": handOver, nobody: ended, replay };
const [body, tray] = [h("div"), h("div")];
fill(byId("turn-panel"), body, slider, tray);

export function showTurnPanel(state, move, actions) {
  const kind = state.waits_for ?? state.kind;
  const panel = byId("turn-panel");
  panel.dataset.waitsFor = kind;
  panel.style.setProperty("--side", state.sides[state.seat ?? state.winner]?.colour ?? "var(--ink)");
  slider.hidden = kind !== "replay";
  fill(body, PANELS[kind](state, move, actions));
  fill(tray, dice(state));
}
