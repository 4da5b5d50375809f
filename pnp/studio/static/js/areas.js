// What lies beside the board: hands, cards with their tokens, and supplies.

import { button, byId, fill, h, keep, refill } from "./dom.js";
import { picture } from "./pictures.js";
import { readPieces } from "./rulebook.js";

const SMALL_TOKEN_SHARE = 0.25;

export const pickOf = ({ id }) => `held:${id}`;
export const sideNamed = (state, name) => state.sides.find((side) => side.name === name);
export const emblem = (side) =>
  side?.emblem && h("span.emblem", { "--side": side.colour }, picture(side.emblem));

function described({ name, badge, on_it }) {
  return [name, badge, ...on_it.map((token) => `with ${token.name}`)].filter(Boolean).join(", ");
}

/** Large tokens lie at the head of a card and small ones at its foot, where each hides the least. */
function tokens({ on_it, size_mm }) {
  const isSmall = (token) => token.size_mm?.[0] < SMALL_TOKEN_SHARE * size_mm?.[0];
  const pile = (place, some) =>
    h(
      `span.tokens.${place}`,
      {},
      some.map((token) => picture(token.picture, token.size_mm)),
    );
  return [
    pile(
      "head",
      on_it.filter((token) => !isSmall(token)),
    ),
    pile("foot", on_it.filter(isSmall)),
  ];
}

/** A card has thousands of shapes for the browser to style, so its picture is kept from move to move. */
function held({ piece: { picture: key, size_mm } }, onClick) {
  const [art, onIt] = [picture(key, size_mm), h("span")];
  const element = h("button.held", { "--width-mm": size_mm?.[0], "--height-mm": size_mm?.[1] }, art, onIt);

  function update({ piece, key, isLegal, isPressed, turnDeg }) {
    art.style.rotate = `${turnDeg}deg`;
    Object.assign(element.dataset, { key, pick: pickOf(piece) });
    Object.assign(element, {
      ariaLabel: described(piece) + (turnDeg ? `, turned ${turnDeg}°` : ""),
      ariaPressed: isPressed,
      title: piece.name,
      tabIndex: isLegal ? 0 : -1,
      onclick: () => onClick(piece, key),
    });
    element.classList.toggle("legal", isLegal);
    element.classList.toggle("card", Boolean(piece.badge));
    refill(onIt, [piece.on_it, piece.badge], () => [tokens(piece), piece.badge && h("span.badge", {}, piece.badge)]);
  }
  return { element, update };
}

function area(onClick) {
  const [top, row] = [h("h3"), h("div.row")];
  const element = h("section", {}, top);

  function update({ className, side, heading, note, places }) {
    element.className = className;
    element.style.setProperty("--side", side?.colour ?? null);
    element.style.setProperty("--pieces", places.length);
    const faceUp = places.map(({ piece }) => piece).filter(({ is_face_up }) => is_face_up);
    const properties = { className: "slight", ariaLabel: `Read: ${heading}`, "data-key": `read ${heading}` };
    const read = faceUp.length > 0 && button("Read", () => readPieces(heading, faceUp), properties);
    fill(top, emblem(side), heading, h("span.small", {}, note), read);
    keep(row, places, ({ key, piece }) => `${key} ${piece.picture}`, (place) => held(place, onClick));
    if (!places.length) row.remove();
    else if (!row.parentElement) element.append(row);
  }
  return { element, update };
}

/** Alike pieces share a pick, so `lastKey` tells which of them was clicked. */
export function showAreas(state, move, lastKey, onClick) {
  const own = state.sides[state.viewer]?.name;
  const areas = state.areas.map((area, index) => ({
    ...area,
    index,
    keys: area.pieces.map((_, place) => `${index}/${place}`),
  }));
  const alike = areas.flatMap(({ pieces, keys }) =>
    keys.filter((_, place) => pickOf(pieces[place]) === move?.picks[0]),
  );
  const chosenKey = alike.includes(lastKey) ? lastKey : alike[0];
  // The player's own pieces come first, and then those that lie open for all.
  const rank = ({ side, pieces }) => {
    if (side && side === own && pieces.length) return 2;
    return Number(!side && pieces.some((piece) => piece.is_face_up || move?.isOfUse(pickOf(piece))));
  };
  areas.sort((one, other) => rank(other) - rank(one));

  const place = (piece, key) => ({
    piece,
    key,
    isLegal: Boolean(move?.isOfUse(pickOf(piece))),
    isPressed: move?.holdsPieces ? key === chosenKey : null,
    turnDeg: key === chosenKey ? move.turnDeg : 0,
  });
  function entry({ index, title, side: name, note, pieces, keys }) {
    const side = sideNamed(state, name);
    const kinds = [!side && "supply", rank({ side: name, pieces }) && "near", own && side && name !== own && "theirs"];
    return {
      index,
      className: ["area", ...kinds].filter(Boolean).join(" "),
      side,
      heading: side && !title.includes(side.title) ? `${side.title}: ${title.toLowerCase()}` : title,
      note,
      places: pieces.map((piece, at) => place(piece, keys[at])),
    };
  }
  keep(byId("areas"), areas.map(entry), ({ index }) => index, () => area(onClick));
}
