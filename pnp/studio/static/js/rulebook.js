// The rules and the pieces, large enough to read, over the game.

import { get } from "./api.js";
import { showDialog } from "./dialog.js";
import { h } from "./dom.js";
import { attempt } from "./notices.js";
import { picture } from "./pictures.js";

function part(node) {
  if (typeof node === "string") return node;
  const children = node.children.map(part);
  const art = node.picture && picture(node.picture, node.size_mm);
  if (node.tag === "icon") return h("span.icon", {}, art);
  if (art) return h("figure", {}, art, h("figcaption", {}, children));
  const element = h(node.tag, {}, children);
  Object.assign(element.style, node.style);
  return element;
}

function pieceList(pieces) {
  const once = new Map(pieces.filter((piece) => piece.picture).map((piece) => [piece.picture, piece]));
  const entry = ({ name, picture: key, size_mm }) =>
    h("figure", {}, picture(key, size_mm), h("figcaption", {}, name));
  return h("div.piece-list", {}, [...once.values()].map(entry));
}

export const readPieces = (title, pieces) => showDialog("reading", title, pieceList(pieces));

export async function showRules() {
  const book = await attempt("Opening the rules…", () => get("play/rulebook"));
  if (!book) return;
  const text = book.text.length ? book.text.map(part) : h("p", {}, "This game has no rulebook yet.");
  const body = h("article.rulebook", {}, text, h("h2", {}, "The pieces"), pieceList(book.pieces));
  showDialog("reading", "How to play", body);
}
