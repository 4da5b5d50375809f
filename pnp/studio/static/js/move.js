// A move in the making: narrows the server's legal choices by what has been clicked. It knows no rule.

const startsWith = (picks, start) => start.every((pick, index) => picks[index] === pick);
const isSame = (picks, others) => picks.length === others.length && startsWith(picks, others);

export class Move {
  picks = [];
  turnDeg = 0;
  /** Choices that the same clicks lead to, for the player to pick between. */
  rivals = [];
  /** A choice that is shown on the board, and not yet made. */
  proposal = null;
  isHint = false;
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

  /** The choices that no further click would make, and those that ask for a button. */
  get buttons() {
    const needsOne = ({ picks, shortcuts }) => !picks.length || shortcuts.length || isSame(picks, this.picks);
    return [...new Set([...this.rivals, ...this.#choices.filter(needsOne)])];
  }

  get turns() {
    return this.#hand.get(this.picks[0])?.turns_deg ?? [0];
  }

  #after(picks) {
    return this.#choices.filter((choice) => startsWith(choice.picks, picks));
  }

  /** What a click would complete, with the piece turned any way. */
  #endingAt(pick) {
    const picks = [...this.picks, pick];
    return this.#choices.filter((choice) => isSame(choice.picks, picks) || choice.shortcuts.includes(pick));
  }

  #madeBy(pick) {
    return this.#endingAt(pick).filter(({ turn_deg }) => turn_deg === this.turnDeg);
  }

  #take(pick) {
    this.picks = [pick];
    this.turnDeg = this.#after(this.picks)[0]?.turn_deg ?? 0;
  }

  #clear() {
    Object.assign(this, { rivals: [], proposal: null, isHint: false, rule: "" });
  }

  #propose(choice) {
    this.proposal = choice;
    if (choice.picks.length > 1) [this.picks, this.turnDeg] = [choice.picks.slice(0, -1), choice.turn_deg];
  }

  /** What may be clicked next: `legal` now, or `turnable` once the piece is turned. */
  marks() {
    const marks = new Map();
    for (const { picks, turn_deg } of this.#after(this.picks)) {
      const next = picks[this.picks.length];
      if (next && marks.get(next) !== "legal")
        marks.set(next, turn_deg === this.turnDeg ? "legal" : "turnable");
    }
    for (const [first] of this.#choices.map(({ picks }) => picks))
      if (first && !marks.has(first)) marks.set(first, "movable");
    if (this.picks.length) marks.set(this.picks[0], "chosen");
    if (this.proposal?.picks.length) marks.set(this.proposal.picks.at(-1), "proposed");
    return marks;
  }

  isOfUse(pick) {
    return this.#after([pick]).length > 0 || this.#endingAt(pick).length > 0 || this.marks().has(pick);
  }

  previewAt(pick) {
    return (pick && this.#madeBy(pick)[0]?.preview) ?? this.proposal?.preview;
  }

  /** A piece that is proposed for a square goes on to the next way that it fits there. */
  turn() {
    const ways = this.proposal ? this.#after(this.proposal.picks) : [];
    const next = this.picks.length && ways[1] && ways[(ways.indexOf(this.proposal) + 1) % ways.length];
    this.#clear();
    if (next) this.#propose(next);
    else this.turnDeg = this.turns[(this.turns.indexOf(this.turnDeg) + 1) % this.turns.length];
  }

  follow(words) {
    this.#clear();
    this.#propose(this.#choices.find((choice) => choice.words === words));
    this.isHint = true;
  }

  /**
   * Gives `{choice}` when the click makes one, and `{refused}`, the clicks so far, when it leads to none.
   * A finger cannot point first, so with `isTouch` a choice is only proposed until it is tapped again.
   */
  click(pick, isTouch) {
    const [proposed, made, picks] = [this.proposal, this.#madeBy(pick), [...this.picks, pick]];
    if (this.picks[0] === pick && !made.length) {
      this.turn();
      return {};
    }
    this.#clear();
    if (made.length === 1 && (!isTouch || !made[0].preview || made[0] === proposed)) return { choice: made[0] };
    if (made.length > 1) this.rivals = made;
    else if (this.#endingAt(pick).length) this.#propose(made[0] ?? this.#endingAt(pick)[0]);
    else if (this.#after(picks).length) this.picks = picks;
    else if (this.#after([pick]).length) this.#take(pick);
    else if (this.holdsPieces && this.#hand.has(pick)) {
      this.#take(pick);
      this.rule = "That one has nowhere to go. Choose another, or try a square to see why.";
    } else return { refused: picks };
    return {};
  }
}
