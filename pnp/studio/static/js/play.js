// The Play view: sends what the player actions, and shows the position that comes back.

import { download, get, post } from "./api.js";
import { pickOf, showAreas } from "./areas.js";
import { Board } from "./board.js";
import { askFirst } from "./dialog.js";
import { button, byId, capitalised, h, refill } from "./dom.js";
import { showLobby, wantsQuickBot } from "./lobby.js";
import { Move } from "./move.js";
import { attempt, tell } from "./notices.js";
import { readPieces, showRules } from "./rulebook.js";
import { showStory } from "./story.js";
import { showTurnPanel } from "./turn_panel.js";

const BOT_PAUSE_MS = 800;
const SQUARISH = 0.8;
const SQUARE = "square:";
const MARK_WORDS = {
  legal: "legal",
  turnable: "legal once turned",
  refused: "not allowed",
  movable: "can be chosen instead",
  chosen: "chosen",
  proposed: "choose again to play it",
};
const view = byId("play-view");
const board = new Board(byId("play-board"), (square) => pick(SQUARE + square), point);
let state, status, move, pointedAt, refusedPick, lastKey, botTimer, wantedStep;
let queue = Promise.resolve();
let [isTouch, hasActed] = [false, false];

addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"), true);
addEventListener("keydown", () => (isTouch = false), true);
// After a click has played, something else lies under the pointer. So the rest of a double click is dropped.
view.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2) hasActed = false;
    else if (hasActed) event.stopPropagation();
  },
  true,
);
byId("show-rules").onclick = showRules;

/** A click is about the position that was on show, and is dropped if that has gone. */
function act(path, body, words = "Playing…") {
  const { moment } = state;
  hasActed = true;
  const send = async () => moment === state.moment && arrive(await post(`play/${path}`, { moment, ...body }));
  queue = queue.then(() => attempt(words, send));
  return queue;
}

/** A failure stays in the panel, with a way to ask again. */
function askBot() {
  const { moment } = state;
  async function send() {
    if (moment !== state.moment) return;
    try {
      arrive(await post("play/bot", { moment }));
    } catch (error) {
      state.botFailure = capitalised(error.message);
      show();
      byId("turn-panel").querySelector("[data-first]").focus({ preventScroll: true });
    }
  }
  state.botFailure = null;
  show();
  queue = queue.then(send);
}

function arrive(next) {
  const wasCovered = state?.waits_for === "hand-over";
  const isSame = state?.moment === next.moment && state.kind === next.kind;
  if (state?.kind !== next.kind && !view.hidden) scrollTo(0, 0);
  state = next;
  const own = (state.areas ?? []).filter(({ side }) => side === state.sides[state.viewer]?.name);
  const hand = new Map(own.flatMap(({ pieces }) => pieces).map((piece) => [pickOf(piece), piece]));
  if (!isSame) move = state.waits_for === "move" ? new Move(state.choices, hand) : null;
  clearTimeout(botTimer);
  if (state.waits_for === "bot") botTimer = setTimeout(askBot, wantsQuickBot() ? 0 : BOT_PAUSE_MS);
  show();
  if (!isSame) focusFirstThing(wasCovered);
}

function show() {
  byId("lobby").hidden = state.kind !== "lobby";
  byId("game").hidden = state.kind === "lobby";
  byId("game").dataset.moment = state.moment;
  if (state.kind === "lobby") return showLobby(state, status, act);
  byId("game").classList.toggle("has-no-board", !state.board);
  byId("goal").textContent = state.goal;
  board.element.hidden = !state.board;
  if (state.board) showBoard();
  showTurnPanel(state, move, actions);
  showAreas(state, move, lastKey, clickHeld);
  showStory(state);
  showTools();
}

function showBoard() {
  const [width, height] = state.board.size_mm;
  byId("game").dataset.shape = width / height > SQUARISH ? "squarish" : "tall";
  const marks = new Map([...(move?.marks() ?? []), ...(move?.rule ? [[refusedPick, "refused"]] : [])]);
  const squares = [...marks].filter(([name]) => name.startsWith(SQUARE));
  board.show(state, new Map(squares.map(([name, kind]) => [name.slice(SQUARE.length), kind])), MARK_WORDS);
  point(pointedAt);
}

function leave() {
  const go = () => act("leave");
  if (state.kind === "game" && state.waits_for !== "nobody")
    return askFirst("Give up this game?", "It is not finished, and will be lost.", ["Give it up", go]);
  if (state.is_saved) return go();
  const save = ["Save the replay first", async () => (await actions.saveRecord()) && go()];
  return askFirst("Leave this game?", "Its replay has not been saved.", save, ["Leave it", go]);
}

function showTools() {
  refill(byId("game-tools"), [state.kind, state.is_old], () => [
    button("New game", leave),
    state.kind === "replay" && button("Save the replay", actions.saveRecord),
    state.is_old &&
      h("p.small", {}, "The design has changed. This game keeps the version that it began with."),
  ]);
}

/** Each position puts the keyboard where the next choice is, unless it is at work outside the table. */
function focusFirstThing(wasCovered) {
  const active = document.activeElement;
  if (view.hidden || (active !== document.body && !view.contains(active))) return;
  if (state.kind === "replay" && byId("turn-panel").contains(active)) return;
  // On either side of a cover, one Enter too many must neither show a secret nor play for another person.
  if (wasCovered || ["bot", "hand-over"].includes(state.waits_for))
    return byId("turn-panel").focus({ preventScroll: true });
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

const clickHeld = (piece, key) => (move ? pick(pickOf(piece), key) : readPieces(piece.name, [piece]));

async function pick(name, key) {
  if (!move) return;
  const making = move;
  lastKey = key ?? lastKey;
  const { choice, refused } = making.click(name, isTouch);
  if (choice) return actions.play(choice);
  if (refused) {
    const answer = await attempt("Checking the rules…", () =>
      post("play/why-not", { picks: refused, turn_deg: making.turnDeg }),
    );
    making.rule = answer?.rule ?? "";
    refusedPick = name;
  }
  show();
  if (making.rivals.length) byId("turn-panel").querySelector(".choice").focus();
}

const actions = {
  play: ({ words }) => act("move", { words }),
  undo: () => state.can_undo && act("undo"),
  askBot,
  leave,
  takeOver: () => act("take-over"),
  review: () => act("review", {}, "Reading the game back…"),
  preview: (key) => board.preview(key ?? move?.proposal?.preview),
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
    return name;
  },
};

const SHORTCUTS = { r: actions.turn, h: actions.hint, u: actions.undo, n: () => board.focusMarked() };

addEventListener("keydown", (event) => {
  const isTyping = event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select");
  if (view.hidden || isTyping || byId("dialog").open || !state || state.kind === "lobby") return;
  if (event.repeat && event.key === "Enter") event.preventDefault(); // Held down, it would play on and on.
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
