/** @import { Chapter } from "./types.js" */
import { h } from "../dom.js";

/** A line's moves in words, under its chapters' titles, with the next one marked. */
export class MoveList {
  /** @param {(step: number) => void} choose Given the number of moves before the chosen one. */
  constructor(choose) {
    this.choose = choose;
    /** @type {HTMLElement} */
    this.element = h("div.cw-line.cw-fill", { role: "group", "aria-label": "Moves", tabindex: 0 });
    /** @type {HTMLElement[]} */
    this.items = [];
    this.step = -1;
  }

  /** @param {Chapter[]} chapters */
  fill(chapters) {
    this.items = [];
    this.step = -1;
    const item = (/** @type {string} */ words) => {
      const step = this.items.length;
      // The slider and the step keys reach every move, so three hundred tab stops would only hinder.
      const attributes = { type: "button", tabindex: -1, onclick: () => this.choose(step) };
      this.items.push(
        h("button", attributes, h("b", null, `${step + 1}`), " ", h("span", null, words)),
      );
      return h("li", null, this.items[step]);
    };
    this.element.replaceChildren(
      ...chapters.flatMap(({ title, moves }) => [
        h("p", null, title),
        h("ol", null, ...moves.map(item)),
      ]),
    );
  }

  /** @param {number} step */
  words(step) {
    return this.items[step]?.lastChild?.textContent ?? "";
  }

  /** @param {number} step */
  point(step) {
    if (step === this.step) return;
    this.items[this.step]?.removeAttribute("aria-current");
    this.step = step;
    this.items[step]?.setAttribute("aria-current", "step");
    // scrollIntoView would scroll the notebook too.
    const { element } = this;
    const item = this.items[step] ?? this.items.at(-1);
    const chapter = /** @type {HTMLElement | undefined} */ (item?.closest("ol")?.previousSibling);
    if (!item || !chapter) return;
    const bottom = item.offsetTop + 2 * item.offsetHeight;
    element.scrollTop = Math.max(chapter.offsetTop, bottom - element.clientHeight);
  }
}
