// Says what the studio is waiting for, what it has done, and what it could not do.

import { Refusal } from "./api.js";
import { button, byId, fill, h } from "./dom.js";
import { findingList } from "./findings.js";

const SHOW_WAIT_AFTER_MS = 200;
const MESSAGE_MS = 4000;
const waits = new Set();
let serverNotice = "";
let messageTimer;

function showWait() {
  const words = serverNotice || [...waits].at(-1)?.words;
  fill(byId("waiting"), words && h("p.notice.busy", {}, words));
}

export function setServerNotice(words) {
  if (words === serverNotice) return;
  serverNotice = words;
  showWait();
}

export function dismiss() {
  clearTimeout(messageTimer);
  fill(byId("message"));
}

export function tell(words) {
  dismiss();
  fill(byId("message"), h("p.notice", {}, words));
  messageTimer = setTimeout(dismiss, MESSAGE_MS);
}

/** `offer` may give a button that goes ahead in spite of a refusal. */
export function showFailure(error, offer) {
  dismiss();
  const isRefusal = error instanceof Refusal;
  const remedy = isRefusal && offer?.(error.findings);
  const body = isRefusal ? findingList(error.findings) : h("p", {}, error.message);
  fill(byId("message"), h("div.failure", {}, body, h("div.buttons", {}, remedy, button("Close", dismiss))));
  if (remedy) remedy.focus();
}

/** Runs `work`, saying `words` if it takes a while. A failure is shown, and gives undefined. */
export async function attempt(words, work, offer) {
  const wait = { words };
  const timer = setTimeout(() => {
    waits.add(wait);
    showWait();
  }, SHOW_WAIT_AFTER_MS);
  try {
    return await work();
  } catch (error) {
    showFailure(error, offer);
    return undefined;
  } finally {
    clearTimeout(timer);
    if (waits.delete(wait)) showWait();
  }
}

addEventListener("hashchange", dismiss);
addEventListener("keydown", (event) => event.key === "Escape" && dismiss());
