// Each component's items: a picture that opens its fields, and a count to step up and down.

import { zoomOn } from "./dialog.js";
import { button, byId, counted, fill, h, keep, number } from "./dom.js";
import { addItem, editItem } from "./item_editor.js";
import { tell } from "./notices.js";
import { picture } from "./pictures.js";

const PART = 48;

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
    if (!Number.isSafeInteger(input.valueAsNumber) || input.valueAsNumber < 0) {
      tell(`A count is a whole number, such as 0, 1 or 2. It stays ${input.defaultValue}.`);
      input.value = input.defaultValue;
      return;
    }
    input.value = Math.max(0, input.valueAsNumber + by);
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

function changeWords({ count, saved }) {
  if (saved === null) return "new";
  return count === saved ? "edited" : `was ${number(saved)}`;
}

function itemCard(component, setCount) {
  let item;
  const art = picture();
  const [name, was, count] = [h("span"), h("span.was"), stepper(setCount)];
  const onclick = () =>
    item.count === null ? zoomOn(item.title, item.picture, item.size_mm) : editItem(component, item);
  const portrait = h("button.portrait", { onclick }, art);
  const element = h("li.item", {}, portrait, h("p.name", {}, name, was), count.element);

  function update(next) {
    item = next;
    art.key = item.picture;
    const [width, height] = item.size_mm ?? [30, 30];
    element.style.setProperty("--width-mm", width);
    element.style.setProperty("--height-mm", height);
    element.classList.toggle("is-changed", item.is_changed);
    element.classList.toggle("is-absent", item.count === 0);
    portrait.ariaLabel = `${item.count === null ? "Enlarge" : "Edit"} ${item.title}`;
    name.textContent = item.title;
    was.textContent = item.is_changed ? changeWords(item) : "";
    count.element.hidden = item.count === null;
    count.update(item);
  }
  return { element, update };
}

/** A large deck is put in the page a part at a time, as its end comes near, so that an edit stays quick. */
function group({ name }, setCount) {
  const [heading, list, end] = [h("h2"), h("ul.items"), h("div")];
  const element = h("section.component", {}, heading, list, end);
  let [found, most] = [[], PART];

  function showPart() {
    keep(
      list,
      found.slice(0, most),
      ({ key }) => key,
      ({ key }) => itemCard(name, (count) => setCount(name, key, count)),
    );
    nearEnd.unobserve(end);
    if (most < found.length) nearEnd.observe(end);
  }
  const nearEnd = new IntersectionObserver(
    (changes) => {
      if (!changes.at(-1).isIntersecting) return;
      most += PART;
      showPart();
    },
    { rootMargin: "1000px" },
  );

  function update({ title, total, per_side, follows, items }) {
    const notes = [
      counted(total, "piece"),
      follows ? `follows ${follows}` : per_side && "counts are for each side",
    ];
    const properties = { className: "slight", ariaLabel: `Add to ${title}` };
    const add = items[0]?.count !== null && button("+ Add", () => addItem({ name, title }), properties);
    fill(heading, title, h("span.small", {}, notes.filter(Boolean).join(" · ")), add);
    element.hidden = !items.length;
    found = items;
    showPart();
  }
  return { element, update };
}

/** Shows those whose name holds the `sought` text. */
export function showItems(components, sought, setCount) {
  const words = sought.trim().toLowerCase();
  const found = components.map((component) => ({
    ...component,
    items: component.items.filter(({ title }) => title.toLowerCase().includes(words)),
  }));
  keep(
    byId("pieces"),
    found,
    ({ name }) => name,
    (component) => group(component, setCount),
  );
  const isFound = found.some(({ items }) => items.length);
  byId("no-match").textContent = isFound ? "" : `No item has “${sought.trim()}” in its name.`;
}
