// What lies beside the board: hands, cards with their tokens, and supplies.

import { button, byId, fill, h } from "./dom.js";
import { picture } from "./pictures.js";
import { readPieces } from "./rulebook.js";

const SMALL_TOKEN_SHARE = 0.25;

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

function held(piece, key, isChosen, move, onPick) {
  const pick = `held:${piece.id}`;
  const art = picture(piece.picture, piece.size_mm);
  art.style.rotate = `${isChosen ? move.turnDeg : 0}deg`;
  const isLegal = move?.isOfUse(pick);
  const properties = {
    "data-key": key,
    "data-pick": pick,
    "--width-mm": piece.size_mm?.[0],
    "--height-mm": piece.size_mm?.[1],
    ariaLabel: described(piece) + (isChosen && move.turnDeg ? `, turned ${move.turnDeg}°` : ""),
    ariaPressed: move?.holdsPieces ? isChosen : null,
    title: piece.name,
    tabIndex: isLegal ? 0 : -1,
    onclick: () => (move ? onPick(pick, key) : readPieces(piece.name, [piece])),
  };
  const badge = piece.badge && h("span.badge", {}, piece.badge);
  return h(
    `button.held${isLegal ? ".legal" : ""}${badge ? ".card" : ""}`,
    properties,
    art,
    tokens(piece),
    badge,
  );
}

/** Alike pieces share a pick, so `lastKey` tells which of them was clicked. */
export function showAreas(state, move, lastKey, onPick) {
  const own = state.sides[state.viewer]?.name;
  const areas = state.areas.map((area, index) => ({
    ...area,
    keys: area.pieces.map((_, place) => `${index}/${place}`),
  }));
  const alike = areas.flatMap(({ pieces, keys }) =>
    keys.filter((_, place) => `held:${pieces[place].id}` === move?.picks[0]),
  );
  const chosenKey = alike.includes(lastKey) ? lastKey : alike[0];
  // The player's own pieces come first, and then those that lie open for all.
  const rank = ({ side, pieces }) => {
    if (side && side === own && pieces.length) return 2;
    return Number(!side && pieces.some(({ id, is_face_up }) => is_face_up || move?.isOfUse(`held:${id}`)));
  };
  areas.sort((one, other) => rank(other) - rank(one));

  function area({ title, side: name, note, pieces, keys }) {
    const side = sideNamed(state, name);
    const heading = side && !title.includes(side.title) ? `${side.title}: ${title.toLowerCase()}` : title;
    const faceUp = pieces.filter(({ is_face_up }) => is_face_up);
    const properties = { className: "slight", ariaLabel: `Read: ${heading}`, "data-key": `read ${heading}` };
    const read = faceUp.length > 0 && button("Read", () => readPieces(heading, faceUp), properties);
    return h(
      `section.area${side ? "" : ".supply"}${rank({ side: name, pieces }) ? ".near" : ""}${own && side && name !== own ? ".theirs" : ""}`,
      { "--side": side?.colour, "--pieces": pieces.length },
      h("h3", {}, emblem(side), heading, h("span.small", {}, note), read),
      pieces.length > 0 &&
        h(
          "div.row",
          {},
          pieces.map((piece, place) => held(piece, keys[place], keys[place] === chosenKey, move, onPick)),
        ),
    );
  }
  fill(byId("areas"), areas.map(area));
}
