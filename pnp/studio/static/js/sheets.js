// The pages as they will print, and a closer look at any picture.

import { button, byId, fill, h, keep } from "./dom.js";
import { picture } from "./pictures.js";

export function zoomOn(title, key, sizeMm, isPage = false) {
  const dialog = byId("zoom");
  dialog.ariaLabel = title;
  dialog.classList.toggle("paper", isPage);
  fill(
    dialog,
    h(
      "header",
      {},
      h("h2", {}, title),
      button("Close", () => dialog.close()),
    ),
    picture(key, sizeMm),
  );
  dialog.onclick = () => dialog.close();
  dialog.showModal();
}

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
