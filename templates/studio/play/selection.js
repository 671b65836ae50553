// From clicks on cards and seats to one of the game's choices.

/** @typedef {import("./types.js").Choice} Choice */
/** @typedef {{card?: string, seat?: number}} Picked */

export class Selection {
  /**
   * @param {Choice[]} choices
   * @param {(index: number) => void} choose makes a move
   * @param {() => void} redraw
   */
  constructor(choices, choose, redraw) {
    this.choices = choices.map((choice, index) => ({ ...choice, index }));
    this.choose = choose;
    this.redraw = redraw;
    /** @type {Picked} */
    this.picked = {};
  }

  /** @param {Picked} picked */
  fitting({ card, seat } = this.picked) {
    return this.choices.filter((each) => (card === undefined || each.card?.id === card) && (seat === undefined || each.seat === seat));
  }

  get isEmpty() {
    return this.picked.card === undefined && this.picked.seat === undefined;
  }

  /**
   * The choices that a click on this card or seat would leave.
   * @param {Picked} more
   */
  after(more) {
    return this.fitting({ ...this.picked, ...more });
  }

  /**
   * Add a card or a seat, and move if only one choice is left. A second click takes it out again.
   * @param {Picked} more
   */
  pick(more) {
    const key = "card" in more ? "card" : "seat";
    const left = this.after(more);
    if (left.length === 1) return this.choose(left[0].index);
    this.picked = { ...this.picked, [key]: this.picked[key] === more[key] ? undefined : more[key] };
    this.redraw();
  }

  clear() {
    this.picked = {};
    this.redraw();
  }
}
