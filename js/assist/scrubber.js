import { button, enable, h } from "../dom.js";

/**
 * A slider through a list of moves, with a button for one step each way. Dragging makes requests
 * faster than Python answers them, so only the newest one waits its turn.
 */
export class Scrubber {
  /**
   * @param {string} label
   * @param {(value: number) => Promise<{ok: boolean}>} send
   * @param {() => void} [touched] Called when the user takes hold of it.
   */
  constructor(label, send, touched) {
    this.send = send;
    this.touched = touched;
    this.busy = false;
    this.shown = 0;
    /** @type {HTMLInputElement} */
    this.slider = h("input.cw-scrubber", {
      type: "range",
      "aria-label": label,
      oninput: () => this.nudge(0),
    });
    const step = (/** @type {string} */ name, /** @type {number} */ by, icon = "") =>
      button(name, () => this.nudge(by), { icon, iconOnly: true, repeats: true });
    this.back = step("Previous move", -1, "m15 5-7 7 7 7");
    this.forward = step("Next move", 1, "m9 5 7 7-7 7");
  }

  /** @param {number} by */
  nudge(by) {
    this.touched?.();
    this.seek(+this.slider.value + by);
  }

  /**
   * @param {number} value
   * @returns {Promise<boolean>} Whether Python answered.
   */
  async seek(value) {
    const { slider } = this;
    slider.value = `${value}`;
    if (this.busy) return true;
    this.busy = true;
    let [ok, sent] = [true, this.shown];
    while (ok && sent !== +slider.value) {
      sent = +slider.value;
      ({ ok } = await this.send(sent));
    }
    this.busy = false;
    slider.value = `${this.shown}`;
    return ok;
  }

  /**
   * @param {number} value
   * @param {number} length
   * @param {string} words
   */
  update(value, length, words) {
    const { slider } = this;
    this.shown = value;
    slider.max = `${length}`;
    if (!this.busy) slider.value = `${value}`;
    slider.setAttribute("aria-valuetext", words);
    enable(this.back, value > 0);
    enable(this.forward, value < length);
  }
}
