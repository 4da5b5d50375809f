// The story of the game so far, and its dice.

import { sideNamed } from "./areas.js";
import { byId, fill, h, keep, prose } from "./dom.js";

export function die({ faces, value, label }) {
  const words = `${label ? `${label}: ` : ""}${value} on a d${faces}`;
  return h(`span.die.d${faces}`, { role: "img", ariaLabel: words, title: words }, h("b", {}, value));
}

function entry() {
  const element = h("li");

  function update({ text, colour, heading, weight, rolls }) {
    element.className = `weight-${weight}`;
    fill(element, heading && h("h3", {}, heading), h("p", { "--side": colour }, prose(text), " ", rolls.map(die)));
  }
  return { element, update };
}

export function showStory(state) {
  const list = byId("story");
  const length = list.childElementCount;
  const events = state.story.map((event, index) => ({
    ...event,
    index,
    colour: sideNamed(state, event.side)?.colour,
    heading: event.heading === state.story[index - 1]?.heading ? "" : event.heading,
  }));
  keep(list, events, ({ index }) => index, entry);
  if (events.length !== length) list.parentElement.scrollTop = 0; // It scrolls from its end.
  if (byId("latest").textContent !== state.latest) byId("latest").textContent = state.latest;
}
