/** @import { BoardView } from "../board.js" */
import { h } from "../dom.js";

/** How long typing must pause before Python is given the text to keep, in ms. */
const PAUSE_MS = 400;
const PATIENCE_MS = 15000;

/**
 * The box for a whole board. Its text is read as soon as the player turns to anything else, so
 * that later edits are made on top of it, and are never replaced by it.
 */
export class BoardText {
  /** @param {BoardView} board */
  constructor(board) {
    this.board = board;
    /** Whether the box holds text that has not been read. */
    this.unread = false;
    /** Whether it was read in a way that the player has still to be asked to check. */
    this.doubtful = false;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    this.pause = undefined;
    /** @type {Promise<unknown>} The latest reading, which may still be on its way. */
    this.reading = Promise.resolve();
    /** @type {HTMLTextAreaElement} */
    this.element = h("textarea.cw-fill", {
      "aria-label": "Board text",
      placeholder: "Or paste a whole board here",
      spellcheck: false,
      wrap: "off",
      oninput: () => this.hold(),
      onpaste: () => setTimeout(() => this.read()),
      // A player who has only turned to another window, to read the deal there, has not finished.
      onblur: () => this.unread && document.hasFocus() && this.read("", true),
    });
  }

  /** Has Python keep the text, which cannot be read until it is whole. */
  hold() {
    const text = this.element.value;
    this.unread = !!text.trim();
    clearTimeout(this.pause);
    const send = () => this.board.channel.ask("edit_text", { text }, PATIENCE_MS);
    this.pause = setTimeout(send, PAUSE_MS);
  }

  /** @param {boolean} [unasked] Whether the player may not be looking at the result. */
  read(layout = "", unasked = false) {
    const text = this.element.value;
    clearTimeout(this.pause);
    this.reading = this.board.send("edit_paste", { text, layout }).then(({ ok, result }) => {
      if (ok && this.element.value === text) this.unread = false;
      this.doubtful = ok && unasked && result.doubtful;
    });
    return this.reading;
  }

  /** @returns {Promise<boolean>} Whether the text has been read, and leaves nothing to check. */
  async isSettled() {
    const { board } = this;
    await this.reading;
    if (this.unread) await this.read("", true);
    if (!this.doubtful) return !this.unread;
    this.doubtful = false;
    if (!board.status.news) board.say("Check how the text was read, and press again to play.");
    return false;
  }

  /** @param {string} unread */
  reset(unread) {
    clearTimeout(this.pause);
    this.element.value = unread;
    this.unread = !!unread.trim();
    this.doubtful = false;
  }
}
