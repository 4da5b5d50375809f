// Makes elements. Words only ever become text nodes, so a designer's text stays text.

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** `h("button.primary", {onclick, "aria-label": "Add", "--ratio": 2}, "+")`. */
export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (value === undefined || value === null) continue;
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.includes("-")) element.setAttribute(name, value);
    else element[name] = value;
  }
  element.append(...present(children));
  return element;
}

/** Replaces an element's children. The focus returns to the one with the same `data-key`. */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...present(children));
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

const shown = new WeakMap();

/** Fills an element only when `data` differs from last time, so that it keeps its scroll and its clicks. */
export function refill(element, data, makeChildren) {
  const text = JSON.stringify(data);
  if (shown.get(element) === text) return;
  shown.set(element, text);
  fill(element, makeChildren());
}

const kept = new WeakMap();

/** Keeps one child for each entry, by its key. `make` returns `{element, update}`. */
export function keep(parent, entries, keyOf, make) {
  const old = kept.get(parent) ?? new Map();
  const parts = new Map(entries.map((entry) => [keyOf(entry), old.get(keyOf(entry)) ?? make(entry)]));
  kept.set(parent, parts);
  for (const [key, part] of old) if (!parts.has(key)) part.element.remove();
  let next = parent.firstElementChild;
  entries.forEach((entry, index) => {
    const part = parts.get(keyOf(entry));
    const text = JSON.stringify([entry, index]);
    if (part.text !== text) part.update(entry, index);
    part.text = text;
    if (part.element === next) next = next.nextElementSibling;
    else parent.insertBefore(part.element, next);
  });
}

export const button = (label, onclick, properties) =>
  h("button", { type: "button", onclick, "data-key": label, ...properties }, label);

/** Sets what is between backticks as code. */
export const prose = (text) => text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const number = (value) => value.toLocaleString("en");
export const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
