/** @import { Mark } from "../types.js" */
/** @import { Rating } from "./types.js" */
import { h, setText } from "../dom.js";

/** @type {Record<Mark["mark"], [string, string, string]>} Each mark's sign, colour and meaning. */
export const MARKS = {
  good: ["✓", "cw-good", "winning"],
  bad: ["✗", "cw-bad", "losing"],
  unknown: ["?", "cw-warn", "unknown"],
  thinking: ["…", "cw-muted", "to go"],
};

/**
 * The list of rated moves. Their numbers improve for a while, and that changes their order. So the
 * rows keep their places while the pointer is over them, and nothing in the list takes the focus.
 */
export class RatedMoves {
  constructor() {
    /** @type {Rating[]} */
    this.ratings = [];
    /** @type {Map<string, HTMLElement>} The rows, by their moves' labels. */
    this.rows = new Map();
    this.pointedAt = false;
    const point = (/** @type {boolean} */ over) => () => {
      this.pointedAt = over;
      this.show(this.ratings);
    };
    /** @type {HTMLElement} */
    this.element = h("ol.cw-rated", {
      "aria-label": "Rated moves",
      onpointerenter: point(true),
      onpointerleave: point(false),
    });
  }

  /** @param {Rating[]} ratings In the order that they should have. */
  show(ratings) {
    const before = this.rows;
    this.ratings = ratings;
    this.rows = new Map();
    for (const { label, mark, distance } of ratings) {
      const row = before.get(label) ?? h("li", null, h("b"), h("span", null, label), h("span"));
      const [sign, colour] = MARKS[mark];
      row.children[0].className = colour;
      setText(row.children[0], sign);
      setText(row.children[2], distance || (mark === "bad" ? "loses" : ""));
      this.rows.set(label, row);
    }
    const [rows, shown] = [[...this.rows.values()], [...this.element.children]];
    const inPlace = (/** @type {HTMLElement} */ row, /** @type {number} */ index) =>
      this.pointedAt ? shown.includes(row) : shown[index] === row;
    if (rows.length !== shown.length || !rows.every(inPlace)) this.element.replaceChildren(...rows);
  }
}
