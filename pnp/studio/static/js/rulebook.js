// The rules and the pieces, large enough to read, over the game.

import { get } from "./api.js";
import { showDialog } from "./dialog.js";
import { h } from "./dom.js";
import { attempt } from "./notices.js";
import { picture } from "./pictures.js";

function part(node) {
  if (typeof node === "string") return node;
  const children = node.children.map(part);
  if (!node.picture) return h(node.tag, {}, children);
  return h("figure", {}, picture(node.picture, node.size_mm), h("figcaption", {}, children));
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
