// The games to choose from, each as the lid of its box.

import { get } from "./api.js";
import { byId, h } from "./dom.js";
import { parseSvg } from "./pictures.js";

export function lid({ title, subtitle, banner }) {
  const art = h("div.art");
  if (banner) art.attachShadow({ mode: "open" }).append(parseSvg(banner));
  return h(
    banner ? "div.lid" : "div.lid.plain",
    {},
    art,
    h("div.lettering", {}, h("h2", {}, title), h("p", {}, subtitle)),
  );
}

export async function showShelf(count) {
  byId("shelf").hidden = false;
  for (let number = 0; number < count; number += 1) {
    const cover = await get(`/games/${number}/cover`);
    byId("shelf").append(h("a", { href: `/?game=${number}` }, lid(cover), h("span.small", {}, cover.file)));
  }
}
