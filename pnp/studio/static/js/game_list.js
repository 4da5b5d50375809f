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

export async function showGameList(count) {
  byId("game-list").hidden = false;
  for (let number = 0; number < count; number += 1) {
    const cover = await get(`/games/${number}/cover`);
    byId("game-list").append(h("a", { href: `/?game=${number}` }, titleCard(cover), h("span.small", {}, cover.file)));
  }
}
