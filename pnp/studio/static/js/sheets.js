// The pages as they will print.

import { zoomOn } from "./dialog.js";
import { byId, fill, h, keep } from "./dom.js";
import { picture } from "./pictures.js";

function sheet() {
  const [art, caption] = [picture(), h("p.name")];
  const page = h("button.portrait", {}, art);

  function update({ title, picture: key, small, size_mm }, index) {
    const name = `Page ${index + 1}`;
    art.key = small;
    art.style.setProperty("--width-mm", size_mm[0]);
    art.style.setProperty("--height-mm", size_mm[1]);
    page.ariaLabel = `Enlarge ${name}`;
    page.onclick = () => zoomOn(name, key, size_mm, true);
    fill(caption, name, h("span.small", {}, title));
  }
  return { element: h("li", {}, page, caption), update };
}

export const showSheets = (pages) => keep(byId("sheets"), pages, ({ picture: key }) => key, sheet);
