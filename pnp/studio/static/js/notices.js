// Says what the studio is waiting for, what it has done, and what it could not do.

import { Refusal } from "./api.js";
import { button, byId, fill, h } from "./dom.js";
import { findingList } from "./findings.js";

const SHOW_WAIT_AFTER_MS = 200;
const MESSAGE_MS = 4000;
const notices = byId("notices");
const waits = new Set();
let serverNotice = "";
let messageTimer, focusedBefore;

function showWait() {
  const words = serverNotice || [...waits].at(-1)?.words;
  fill(byId("waiting"), words && h("p.notice.busy", {}, words));
}

export function setServerNotice(words) {
  if (words === serverNotice) return;
  serverNotice = words;
  showWait();
}

/** The keyboard goes back to where it was before a failure took it. */
export function dismiss() {
  clearTimeout(messageTimer);
  if (byId("message").contains(document.activeElement)) focusedBefore?.focus({ preventScroll: true });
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
  focusedBefore = document.activeElement;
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

// An open dialog covers the rest of the page, so the notices move into it.
new MutationObserver(([{ target }]) => (target.open ? target : document.body).append(notices)).observe(
  byId("dialog"),
  { attributeFilter: ["open"] },
);
addEventListener("hashchange", dismiss);
addEventListener("keydown", (event) => event.key === "Escape" && dismiss());
