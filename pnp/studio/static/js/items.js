// Each component's items: a picture, and a count to step up and down.

import { byId, counted, fill, h, keep, number } from "./dom.js";
import { picture } from "./pictures.js";
import { zoomOn } from "./dialog.js";

function stepper(setCount) {
  let isPending = false;
  const input = h("input", {
    type: "number",
    min: 0,
    step: 1,
    inputMode: "numeric",
    onchange: () => step(0),
  });
  // The arrow keys step the number, so the buttons need not lengthen the way through a deck.
  const [fewer, more] = [-1, 1].map((by) =>
    h("button", { tabIndex: -1, onclick: () => step(by) }, by < 0 ? "−" : "+"),
  );

  async function step(by) {
    const typed = Number.isSafeInteger(input.valueAsNumber)
      ? input.valueAsNumber
      : Number(input.defaultValue);
    input.value = Math.max(0, typed + by);
    isPending = true;
    const settled = await setCount(input.valueAsNumber);
    if (settled === undefined) return;
    isPending = false;
    input.value = settled;
  }

  function update({ title, count }) {
    input.ariaLabel = `${title} count`;
    fewer.ariaLabel = `Fewer: ${title}`;
    more.ariaLabel = `More: ${title}`;
    input.defaultValue = count;
    if (!isPending) input.value = count;
  }
  return { element: h("div.stepper", {}, fewer, input, more), update };
}

function itemCard(setCount) {
  let item;
  const art = picture();
  const [name, was, count] = [h("span"), h("span.was"), stepper(setCount)];
  const onclick = () => item.picture && zoomOn(item.title, item.picture, item.size_mm);
  const portrait = h("button.portrait", { onclick }, art);
  const element = h("li.item", {}, portrait, h("p.name", {}, name, was), count.element);

  function update(next) {
    item = next;
    art.key = item.picture;
    const [width, height] = item.size_mm ?? [30, 30];
    element.style.setProperty("--width-mm", width);
    element.style.setProperty("--height-mm", height);
    const isChanged = item.count !== null && item.count !== item.saved;
    element.classList.toggle("is-changed", isChanged);
    element.classList.toggle("is-absent", item.count === 0);
    element.dataset.name = item.title.toLowerCase();
    portrait.ariaLabel = `Enlarge ${item.title}`;
    name.textContent = item.title;
    was.textContent = isChanged ? `was ${number(item.saved)}` : "";
    count.element.hidden = item.count === null;
    count.update(item);
  }
  return { element, update };
}

function group({ name }, setCount) {
  const [heading, list] = [h("h2"), h("ul.items")];

  function update({ title, total, per_side, follows, items }) {
    const notes = [
      counted(total, "piece"),
      follows ? `follows ${follows}` : per_side && "counts are for each side",
    ];
    fill(heading, title, h("span.small", {}, notes.filter(Boolean).join(" · ")));
    keep(
      list,
      items,
      ({ key }) => key,
      ({ key }) => itemCard((count) => setCount(name, key, count)),
    );
  }
  return { element: h("section.component", {}, heading, list), update };
}

export function showItems(components, setCount) {
  keep(
    byId("pieces"),
    components,
    ({ name }) => name,
    (component) => group(component, setCount),
  );
}

export function filterItems(text) {
  const words = text.trim().toLowerCase();
  for (const item of byId("pieces").querySelectorAll(".item"))
    item.hidden = !item.dataset.name.includes(words);
}
