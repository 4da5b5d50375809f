// The games to choose from, each as the lid of its box.

import { get } from "./api.js";
import { byId, h } from "./dom.js";
import { parseSvg } from "./pictures.js";

export function titleCard({ title, subtitle, banner }) {
  const art = h("div.art");
  if (banner) art.attachShadow({ mode: "open" }).append(parseSvg(banner));
  return h(
    banner ? "div.title-card" : "div.title-card.plain",
    {},
    art,
    h("div.lettering", {}, h("h2", {}, title), h("p", {}, subtitle)),
  );
}

export const addressOf = (key) => `/?game=${encodeURIComponent(key).replaceAll("%2F", "/")}`;

/** `notice` says why the list is shown in place of a game. */
export async function showGameList({ games }, notice) {
  byId("chooser").hidden = false;
  byId("no-such-game").textContent = notice;
  for (const { number, key, is_bundled } of games) {
    const cover = await get(`/games/${number}/cover`);
    const where = h("span.small", {}, is_bundled ? "Comes with pnp" : cover.file);
    byId("game-list").append(h("a", { href: addressOf(key) }, titleCard(cover), where));
  }
}
