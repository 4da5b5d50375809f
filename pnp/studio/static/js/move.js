// A move in the making: narrows the server's legal choices by what has been clicked. It knows no rule.

const startsWith = (picks, start) => start.every((pick, index) => picks[index] === pick);

export class Move {
  picks = [];
  turnDeg = 0;
  /** Choices that the same clicks lead to, for the player to pick between. */
  rivals = [];
  hint = null;
  rule = "";
  #choices;
  #hand;

  /** `hand` holds the player's own pieces, by pick. */
  constructor(choices, hand) {
    this.#choices = choices;
    this.#hand = hand;
    const first = choices.find(({ picks }) => picks.length > 1);
    this.holdsPieces = Boolean(first);
    if (first) this.#take(first.picks[0]);
  }

  get buttons() {
    return [...this.rivals, ...this.#choices.filter(({ picks }) => !picks.length)];
  }

  get turns() {
    return this.#hand.get(this.picks[0])?.turns_deg ?? [0];
  }

  #after(picks) {
    return this.#choices.filter((choice) => startsWith(choice.picks, picks));
  }

  #madeBy(pick) {
    const picks = [...this.picks, pick];
    return this.#after(picks).filter(
      (choice) => choice.picks.length === picks.length && choice.turn_deg === this.turnDeg,
    );
  }

  #take(pick) {
    this.picks = [pick];
    this.turnDeg = this.#after(this.picks)[0]?.turn_deg ?? 0;
  }

  /** What may be clicked next: `legal` now, or `turnable` once the piece is turned. */
  marks() {
    const marks = new Map();
    for (const { picks, turn_deg } of this.#after(this.picks)) {
      const next = picks[this.picks.length];
      if (next && marks.get(next) !== "legal")
        marks.set(next, turn_deg === this.turnDeg ? "legal" : "turnable");
    }
    return marks;
  }

  isOfUse(pick) {
    return this.#after([pick]).length > 0;
  }

  previewAt(pick) {
    return (pick && this.#madeBy(pick)[0]?.preview) ?? this.hint?.preview;
  }

  turn() {
    this.turnDeg = this.turns[(this.turns.indexOf(this.turnDeg) + 1) % this.turns.length];
    this.rule = "";
    this.hint = null;
  }

  follow(words) {
    this.hint = this.#choices.find((choice) => choice.words === words);
    this.rule = "";
    if (this.hint.picks.length > 1)
      [this.picks, this.turnDeg] = [this.hint.picks.slice(0, -1), this.hint.turn_deg];
  }

  /** Gives `{choice}` when the click completes one, and `{refused}`, the clicks so far, when it leads to none. */
  click(pick) {
    [this.rivals, this.hint, this.rule] = [[], null, ""];
    if (this.holdsPieces && this.#hand.has(pick)) {
      if (this.picks[0] === pick) this.turn();
      else this.#take(pick);
      return {};
    }
    const [picks, made] = [[...this.picks, pick], this.#madeBy(pick)];
    if (made.length === 1) return { choice: made[0] };
    if (made.length) this.rivals = made;
    else if (this.#after(picks).some((choice) => choice.picks.length > picks.length)) this.picks = picks;
    else return { refused: picks };
    return {};
  }
}
