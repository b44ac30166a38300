/** @import { BoardView } from "../board.js" */
import { fillMenu, focused, h } from "../dom.js";
import { capital, cardLabel } from "../speech.js";

/**
 * The box in which a row's cards are typed. Enter goes on to the next row at once, and no reply
 * from Python writes over what has been typed, so a deal can be typed at any speed.
 */
export class RowTyping {
  /** @param {BoardView} board */
  constructor(board) {
    this.board = board;
    /** @type {Map<string, string>} By row, the text that Python has not accepted yet. */
    this.typed = new Map();
    /** @type {Map<string, {text: string, accepted: Promise<boolean>}>} What is on its way there. */
    this.sent = new Map();
    /** @type {HTMLSelectElement} */
    this.row = h("select", { "aria-label": "Row to fill", onchange: () => this.showRow() });
    /** @type {HTMLTextAreaElement} It wraps, so that a long row is seen whole. */
    this.cards = h("textarea", {
      "aria-label": "Its cards, free card last",
      autocapitalize: "characters",
      spellcheck: false,
      enterkeyhint: "next",
      maxlength: 1000,
      oninput: () => {
        this.typed.set(this.row.value, this.cards.value);
        this.showRow();
      },
      onfocus: () => this.typed.has(this.row.value) || this.cards.select(),
      // A player who has only turned to another window, to read the deal there, has not finished.
      onblur: () => document.hasFocus() && this.enter(this.row.value),
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (event.key !== "Enter" || event.isComposing) return;
        event.preventDefault();
        this.nextRow();
      },
    });
    /** @type {HTMLElement} */
    this.element = h("div.cw-stack.cw-typing", null, this.row, this.cards);
  }

  async nextRow() {
    const { row, cards, typed } = this;
    const left = row.value;
    // Enter passes over cards that the editor put here, but it is how an empty row is typed.
    if (!cards.value) typed.set(left, "");
    const accepted = this.enter(left);
    row.selectedIndex = (row.selectedIndex + 1) % row.length;
    this.showRow();
    cards.select();
    if (!(await accepted) && !typed.has(row.value)) this.goTo(left);
  }

  /**
   * Sends what has been typed for a row, if anything has.
   * @param {string} row
   * @returns {Promise<boolean>} False if it was refused.
   */
  async enter(row) {
    const { typed, sent } = this;
    const text = typed.get(row);
    if (text === undefined) return true;
    const earlier = sent.get(row);
    if (earlier?.text === text) return earlier.accepted;
    const accepted = this.board.send("edit_row", { row, cards: text }).then(({ ok }) => {
      if (sent.get(row)?.text === text) sent.delete(row);
      if (ok && typed.get(row) === text) typed.delete(row);
      this.showRow();
      return ok;
    });
    sent.set(row, { text, accepted });
    return accepted;
  }

  /** @returns {Promise<boolean>} False if a row was refused, which is then the one in the box. */
  async enterAll() {
    for (const row of [...this.typed.keys()]) {
      if (await this.enter(row)) continue;
      this.goTo(row);
      this.cards.focus({ preventScroll: true });
      return false;
    }
    return true;
  }

  forget() {
    this.typed.clear();
    this.showRow();
  }

  /** By row, the cards that Python has been given, even if the table cannot show them all. */
  get entered() {
    const { mode } = this.board.snapshot;
    return mode.name === "editing" ? mode.typed : {};
  }

  /** Starts at the first row that has not been typed. */
  open() {
    const { rows, rowWord, shape } = this.board.snapshot;
    const names = rows.map((_, index) => [`${index + 1}`, `${capital(rowWord)} ${index + 1}`]);
    fillMenu(this.row, names, names.find(([row]) => !this.entered[row])?.[0] ?? "1");
    this.cards.rows = shape === "wings" ? 2 : 3;
  }

  /** @param {string} row */
  goTo(row) {
    this.row.value = row;
    this.showRow();
  }

  showRow() {
    const { row, cards, typed } = this;
    const entered = this.entered[row.value];
    const held = entered ?? this.board.snapshot.rows[row.selectedIndex] ?? [];
    cards.classList.toggle("cw-muted", !entered && !typed.has(row.value));
    const text = typed.get(row.value) ?? held.map(cardLabel).join(" ");
    if (cards.value === text) return;
    cards.value = text;
    if (focused(cards) === cards && !typed.has(row.value)) cards.select();
  }
}
