// The Play view: sends what the player actions, and shows the position that comes back.

import { download, get, post } from "./api.js";
import { showAreas } from "./areas.js";
import { Board } from "./board.js";
import { button, byId, h, refill } from "./dom.js";
import { showLobby, wantsQuickBot } from "./lobby.js";
import { Move } from "./move.js";
import { attempt, tell } from "./notices.js";
import { showTurnPanel } from "./turn_panel.js";
import { showStory } from "./story.js";

const BOT_PAUSE_MS = 800;
const SQUARISH = 0.8;
const SQUARE = "square:";
const MARK_WORDS = { legal: "legal", turnable: "legal once turned", refused: "not allowed" };
const view = byId("play-view");
const board = new Board(byId("play-board"), (square) => pick(SQUARE + square), point);
let state, status, move, pointedAt, refusedPick, lastKey, botTimer, wantedStep;
let queue = Promise.resolve();

/** A click is about the position that was on show, and is dropped if that has gone. */
function act(path, body, words = "Playing…") {
  const { moment } = state;
  const send = async () => moment === state.moment && arrive(await post(`play/${path}`, { moment, ...body }));
  queue = queue.then(() => attempt(words, send));
  return queue;
}

function arrive(next) {
  const isSame = state?.moment === next.moment && state.kind === next.kind;
  state = next;
  const own = (state.areas ?? []).filter(({ side }) => side === state.sides[state.viewer]?.name);
  const hand = new Map(own.flatMap(({ pieces }) => pieces).map((piece) => [`held:${piece.id}`, piece]));
  if (!isSame) move = state.waits_for === "move" ? new Move(state.choices, hand) : null;
  clearTimeout(botTimer);
  if (state.waits_for === "bot") {
    botTimer = setTimeout(() => act("bot", {}, "The bot is thinking…"), wantsQuickBot() ? 0 : BOT_PAUSE_MS);
  }
  show();
  if (!isSame) focusFirstThing();
}

function show() {
  byId("lobby").hidden = state.kind !== "lobby";
  byId("game").hidden = state.kind === "lobby";
  byId("game").dataset.moment = state.moment;
  if (state.kind === "lobby") return showLobby(state, status, act);
  byId("game").classList.toggle("has-no-board", !state.board);
  board.element.hidden = !state.board;
  if (state.board) showBoard();
  showTurnPanel(state, move, actions);
  showAreas(state, move, lastKey, pick);
  showStory(state);
  showTools();
}

function showBoard() {
  const [width, height] = state.board.size_mm;
  byId("game").classList.toggle("is-squarish", width / height > SQUARISH);
  const marks = new Map([...(move?.marks() ?? []), ...(move?.rule ? [[refusedPick, "refused"]] : [])]);
  const squares = [...marks].filter(([name]) => name.startsWith(SQUARE));
  board.show(state, new Map(squares.map(([name, kind]) => [name.slice(SQUARE.length), kind])), MARK_WORDS);
  point(pointedAt);
}

function showTools() {
  const isUnfinished = state.kind === "game" && state.waits_for !== "nobody";
  const leave = () => (!isUnfinished || confirm("Give up this game?")) && act("leave");
  refill(byId("game-tools"), [state.kind, isUnfinished, state.is_old], () => [
    button("New game", leave),
    state.kind === "replay" && button("Save the replay", actions.saveRecord),
    state.is_old &&
      h("p.small", {}, "The design has changed. This game keeps the version that it began with."),
  ]);
}

/** Each position puts the keyboard where the next choice is, unless it is at work outside the table. */
function focusFirstThing() {
  const active = document.activeElement;
  if (view.hidden || (active !== document.body && !view.contains(active))) return;
  if (state.kind === "replay" && byId("turn-panel").contains(active)) return;
  if (state.waits_for === "bot") return active.blur();
  const shown = byId(state.kind === "lobby" ? "lobby" : "game");
  const first =
    shown.querySelector("[data-first], .choice.primary, .held.legal[aria-pressed=true]") ??
    shown.querySelector(".held.legal");
  if (first) first.focus({ preventScroll: true });
  else board.focusMarked();
}

function point(square) {
  pointedAt = square;
  board.preview(move?.previewAt(square && SQUARE + square));
}

async function pick(name, key) {
  if (!move) return;
  const making = move;
  lastKey = key ?? lastKey;
  const { choice, refused } = making.click(name);
  if (choice) return actions.play(choice);
  if (refused) {
    const answer = await attempt("Checking the rules…", () =>
      post("play/why-not", { picks: refused, turn_deg: making.turnDeg }),
    );
    making.rule = answer?.rule ?? "";
    if (answer && making.marks().get(name) === "turnable")
      making.rule += " Turned another way, it would go there.";
    refusedPick = name;
  }
  show();
  if (making.rivals.length) byId("turn-panel").querySelector(".choice").focus();
}

const actions = {
  play: ({ words }) => act("move", { words }),
  undo: () => state.can_undo && act("undo"),
  takeOver: () => act("take-over"),
  review: () => act("review", {}, "Reading the game back…"),
  preview: (key) => board.preview(key ?? move?.hint?.preview),
  turn() {
    move?.turn();
    show();
  },
  async hint() {
    const answer = move && (await attempt("The bot is thinking…", () => post("play/hint")));
    if (answer?.moment !== state.moment) return;
    move.follow(answer.words);
    show();
    byId("turn-panel").querySelector(".advice button").focus();
  },
  async step(step) {
    const wanted = (wantedStep = Math.max(0, Math.min(step, state.steps)));
    const isDue = () => wantedStep === wanted && state.kind === "replay" && state.step !== wanted;
    const send = async () => arrive(await post("play/step", { moment: state.moment, step: wanted }));
    await (queue = queue.then(() => isDue() && attempt("Playing…", send)));
    if (wantedStep === wanted) wantedStep = undefined;
  },
  /** Counts from the step last asked for, so that quick presses add up. */
  stepBy: (steps) => actions.step((wantedStep ?? state.step) + steps),
  async saveRecord() {
    const name = await attempt("Saving the replay…", () => download("play/record"));
    if (name) tell(`Downloaded ${name}.`);
    refresh();
  },
};

const SHORTCUTS = { r: actions.turn, h: actions.hint, u: actions.undo, n: () => board.focusMarked() };

addEventListener("keydown", (event) => {
  const isTyping = event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select");
  if (view.hidden || isTyping || !state || state.kind === "lobby") return;
  if (event.repeat && event.key === "Enter") event.preventDefault(); // Held down, it would lift the cover.
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (state.kind === "replay" && step && !board.element.contains(event.target)) actions.stepBy(step);
  else if (/^[1-9]$/.test(event.key))
    byId("areas").querySelectorAll(".area:first-child .held")[event.key - 1]?.click();
  else SHORTCUTS[event.key.toLowerCase()]?.();
});

function refresh() {
  queue = queue.then(() => attempt("Loading the rules…", async () => arrive(await get("play"))));
}

export function update(next, isNew) {
  const hasChanged = isNew || next.revision !== status?.revision;
  status = next;
  if (hasChanged) refresh();
}
