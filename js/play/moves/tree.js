import { focused, h, icon } from "../../dom.js";
import { cardLabel, cardName } from "../../speech.js";

/**
 * @typedef {{ply: number, text: string, card: string, note: string, present: boolean}} TreeMove
 * @typedef {{line: number, depth: number, moves: TreeMove[]}} TreeRow
 * @typedef {{move: TreeMove, line: number, element: HTMLElement}} TreeItem
 */

/** Deeper side lines are indented no further, since the panel is narrow. */
const DEEPEST = 4;
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const BIN = "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13";

/** A game's lines and notes, as display/move_tree.py lays them out. It needs no kernel. */
export class TreeView {
  /**
   * @param {(line: number, ply: number) => unknown} goTo Called when a move is chosen.
   * @param {(line: number) => unknown} [remove] If this is given, side lines can be deleted.
   */
  constructor(goTo, remove) {
    this.goTo = goTo;
    this.remove = remove;
    /** @type {TreeItem[]} The moves, in reading order. */
    this.items = [];
    /** @type {HTMLElement} A game has a hundred moves, so they share one tab stop. */
    this.element = h("div.cw-tree.cw-fill", {
      role: "group",
      "aria-label": "Lines",
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.pressed(event),
    });
  }

  /** @param {TreeRow[]} rows */
  draw(rows) {
    const hadFocus = this.element.contains(focused(this.element));
    const begun = new Set([0]);
    this.items = [];
    const drawRow = (/** @type {TreeRow} */ { line, depth, moves }) => {
      const row = h(depth ? "div.cw-side-line" : "div");
      row.style.marginLeft = `${Math.min(depth, DEEPEST) * 7}px`;
      moves.forEach((move, index) => {
        const element = moveButton(move, depth, () => this.goTo(line, move.ply));
        if (index && move.ply > moves[index - 1].ply + 1) row.append(h("span", null, "…"));
        row.append(element);
        if (move.note) row.append(h("p", { onclick: () => element.click() }, move.note));
        this.items.push({ move, line, element });
      });
      if (this.remove && !begun.has(line)) row.append(this.deleteButton(line, moves[0].ply));
      begun.add(line);
      return row;
    };
    this.element.replaceChildren(...rows.map(drawRow));
    const present = this.items.find(({ move }) => move.present);
    this.mark(present, hadFocus);
  }

  /**
   * Shows which move the game is at, and scrolls to it.
   * @param {TreeItem | undefined} present
   * @param {boolean} [takeFocus] By default the focus follows only if it is in the tree.
   */
  mark(present, takeFocus = this.element.contains(focused(this.element))) {
    for (const item of this.items) {
      item.element.tabIndex = item === present ? 0 : -1;
      if (item === present) item.element.setAttribute("aria-current", "step");
      else item.element.removeAttribute("aria-current");
    }
    if (!present) return;
    if (takeFocus) present.element.focus({ preventScroll: true });
    // scrollIntoView would scroll the notebook too.
    const tree = this.element;
    const offset = present.element.getBoundingClientRect().top - tree.getBoundingClientRect().top;
    const top = tree.scrollTop + offset;
    tree.scrollTop = Math.min(Math.max(tree.scrollTop, top - tree.clientHeight + 50), top - 4);
  }

  /** @param {KeyboardEvent} event */
  pressed(event) {
    const index = this.items.findIndex(({ element }) => element === event.target);
    if (index < 0) return;
    const { line } = this.items[index];
    if (event.key in STEPS) {
      event.preventDefault();
      const next = this.items[index + STEPS[event.key]]?.element;
      next?.focus();
      next?.click();
    } else if (/^(Delete|Backspace)$/.test(event.key) && line && !event.repeat) {
      this.remove?.(line);
    }
  }

  /**
   * @param {number} line
   * @param {number} ply
   */
  deleteButton(line, ply) {
    const attributes = {
      type: "button",
      tabindex: -1,
      title: "Delete this side line",
      "aria-label": `Delete the side line at move ${ply}`,
      // After the first click of a double-click, another line's button may be under the pointer.
      onclick: (/** @type {MouseEvent} */ event) => event.detail < 2 && this.remove?.(line),
    };
    return h("button.cw-delete-line", attributes, icon(BIN));
  }
}

/**
 * @param {TreeMove} move
 * @param {number} depth
 * @param {() => unknown} onclick
 * @returns {HTMLElement}
 */
function moveButton({ ply, text, card }, depth, onclick) {
  const label = `${depth ? "Side line, move" : "Move"} ${ply}: ${ply && cardName(card)}, ${text}`;
  return h(
    "button",
    { type: "button", "aria-description": ply ? label : null, onclick },
    h("small", null, ply ? `${ply}` : ""),
    " ",
    !!ply && h(/[HD]/.test(card[1]) ? "b.cw-bad" : "b", null, cardLabel(card)),
    ` ${text || "Start"}`,
  );
}
