// Sends changes to the design one at a time, so that a save follows the steps before it.

import { post } from "./api.js";
import { attempt } from "./notices.js";

let queue = Promise.resolve();
let showDesign;

export const onDesign = (listener) => (showDesign = listener);
export const afterEdits = () => queue;

export function inTurn(words, work, offer) {
  queue = queue.then(() => attempt(words, work, offer));
  return queue;
}

/** Resolves to the new design, or to undefined once a failure is shown: by `explain`, if it says so. */
export async function change(words, path, body, explain) {
  const failed = (error) => (explain?.(error) ? undefined : Promise.reject(error));
  const next = await inTurn(words, () => post(path, body).catch(failed));
  showDesign(next);
  return next;
}
