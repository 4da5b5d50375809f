// The printed board, with a button over each square. The arrow keys move between them.

import { fill, h, refill } from "./dom.js";
import { picture } from "./pictures.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Board {
  #ground = picture();
  #pieces = picture();
  #movePreview = h("div.move-preview");
  #grid = h("div.squares", { role: "grid", ariaLabel: "Board" });
  #rows = [];
  #buttons = new Map();
  #marked = [];
  #onPick;
  #onPoint;

  /** `onPoint` hears which square the pointer or the keyboard is on, or null. */
  constructor(element, onPick, onPoint = () => {}) {
    this.element = element;
    this.#onPick = onPick;
    this.#onPoint = onPoint;
    element.classList.add("board");
    fill(element, this.#ground, this.#pieces, this.#movePreview, this.#grid);
  }

  /** `marks` gives a kind to each square that stands out, and `words` says what each kind means. */
  show({ board, pieces, contents }, marks, words) {
    const [width, height] = board.size_mm;
    this.element.style.setProperty("--ratio", width / height);
    this.#grid.classList.toggle("hexagons", board.has_hexagons);
    this.#ground.key = board.picture;
    this.#pieces.key = pieces;
    refill(this.#grid, board.centres_mm, () => this.#makeRows(board));
    this.#marked = [...this.#buttons.keys()].filter((square) =>
      ["legal", "proposed", "toggle"].includes(marks.get(square)),
    );
    for (const [square, button] of this.#buttons) {
      button.className = marks.get(square) ?? "";
      const name = board.names[square] ?? square;
      button.title = board.has_hexagons ? name : ""; // Small hexagons carry no coordinates, and have no frame of them.
      button.ariaLabel = [name, contents[square], words[marks.get(square)]].filter(Boolean).join(", ");
    }
    if (!this.#grid.contains(document.activeElement)) this.#enterAt(this.#marked[0] ?? board.rows[0][0]);
  }

  /** Lays a picture over the board, to show what a move would do. */
  preview(key) {
    refill(this.#movePreview, key ?? null, () => key && picture(key));
  }

  /** Moves the focus to the next marked square, and says whether there is one. */
  focusMarked() {
    const next = this.#marked.indexOf(document.activeElement.dataset.square) + 1;
    this.#buttons.get(this.#marked[next] ?? this.#marked[0])?.focus({ preventScroll: true });
    return this.#marked.length > 0;
  }

  #makeRows({ rows, centres_mm, cell_mm, size_mm: [width, height] }) {
    const percent = (share) => `${100 * share}%`;
    const place = ([x, y]) => ({
      left: percent((x - cell_mm / 2) / width),
      top: percent((y - cell_mm / 2) / height),
      width: percent(cell_mm / width),
      height: percent(cell_mm / height),
    });
    this.#rows = rows;
    this.#buttons.clear();
    return rows.map((row, down) =>
      h(
        "div",
        { role: "row" },
        row.map((square, across) => this.#square(square, across, down, place(centres_mm[down][across]))),
      ),
    );
  }

  #square(square, across, down, place) {
    const button = h("button", {
      role: "gridcell",
      "data-square": square,
      onclick: () => this.#onPick(square),
      onpointerenter: () => this.#onPoint(square),
      onpointerleave: () => this.#onPoint(null),
      onblur: () => this.#onPoint(null),
      onfocus: () => {
        this.#enterAt(square);
        if (button.matches(":focus-visible")) this.#onPoint(square);
      },
      onkeydown: (event) => {
        const step = STEPS[event.key];
        if (!step) return;
        event.preventDefault();
        this.#buttons.get(this.#rows[down + step[1]]?.[across + step[0]])?.focus();
      },
    });
    Object.assign(button.style, place);
    this.#buttons.set(square, button);
    return button;
  }

  /** The board is one stop for the Tab key. */
  #enterAt(entrance) {
    for (const [square, button] of this.#buttons) button.tabIndex = square === entrance ? 0 : -1;
  }
}
