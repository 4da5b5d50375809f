// The games to choose from, each as the lid of its box.

import { get } from "./api.js";
import { byId, fill, h } from "./dom.js";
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
  // Each lid is there at once, so that what is below does not move as the covers come.
  const links = games.map(({ key }) =>
    h("a", { href: addressOf(key) }, titleCard({}), h("span.small", {}, "Reading…")),
  );
  fill(byId("game-list"), links);
  for (const [index, { number, is_bundled }] of games.entries()) {
    const cover = await get(`/games/${number}/cover`);
    const where = h("span.small", {}, is_bundled ? "Comes with pnp" : cover.file);
    fill(links[index], titleCard(cover), where);
  }
}
