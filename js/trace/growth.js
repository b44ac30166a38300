/** @import { Viewer } from "./viewer.js" */
import { h, setText } from "../dom.js";
import { playButton, showPlaying } from "../replay/play-button.js";

const NOTCHES = 1000;
/** Playing takes this long for each move, in ms, but no longer than the second for them all. */
const [MOVE_TIME, WHOLE_TIME] = [150, 12000];

/** @param {number} count */
export const inFigures = (count) => count.toLocaleString("en-GB");

/** The slider and the clock that grow the trees. The slider's track is the key to their colours. */
export class Growth {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    const { order, story } = viewer;
    this.viewer = viewer;
    /** How many moves of each search are on show. */
    this.grown = order.end;
    this.frame = 0;
    this.play = playButton(() => this.toggle());
    /** @type {HTMLInputElement} */
    this.slider = h("input", {
      type: "range",
      max: NOTCHES,
      "aria-label": "Moves tried",
      "data-own-keys": "",
      oninput: () => this.seek(order.valueAt(+this.slider.value / NOTCHES)),
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        // A notch may be less than a move, and then the slider's own step would go nowhere.
        const by = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
        if (!by) return;
        event.preventDefault();
        this.seek(Math.max(0, Math.min(order.end, this.grown + by)));
      },
    });
    this.slider.style.setProperty("--track", `linear-gradient(90deg,${story.colours.order})`);
    /** @type {HTMLElement} */
    this.ticks = h("div.cw-ticks", { "aria-hidden": "true" });
    /** @type {HTMLElement} */
    this.counter = h("span.cw-counter");
    this.counter.style.minWidth = `${inFigures(order.end).length + 5}ch`;
    /** @type {HTMLElement} */
    this.element = h(
      "div.cw-growth",
      null,
      this.play,
      h("div.cw-track", null, this.slider, this.ticks),
      this.counter,
    );
  }

  /** Writes as many numbers under the slider as it has room for. */
  fit() {
    const { order } = this.viewer;
    const ticks = order.ticks(58 / Math.max(this.ticks.offsetWidth, 58)).map((count) => {
      const tick = h("span", null, inFigures(count));
      tick.style.left = `${100 * order.part(count)}%`;
      return tick;
    });
    this.ticks.replaceChildren(...ticks);
  }

  /** Plays or pauses. When the trees are whole, it grows them again from the start. */
  toggle() {
    const { order } = this.viewer;
    if (this.frame) return this.seek(this.grown);
    const from = this.grown < order.end ? order.part(this.grown) : 0;
    const [began, time] = [performance.now(), Math.min(order.end * MOVE_TIME, WHOLE_TIME)];
    const advance = () => {
      const part = from + (performance.now() - began) / time;
      this.frame = part < 1 ? requestAnimationFrame(advance) : 0;
      this.show(order.valueAt(part));
    };
    advance();
  }

  /**
   * Stops playing, with that many moves on show.
   * @param {number} grown
   */
  seek(grown) {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.show(grown);
  }

  /** @param {number} grown */
  show(grown) {
    const { slider, viewer } = this;
    this.grown = grown;
    slider.value = `${Math.round(viewer.order.part(grown) * NOTCHES)}`;
    slider.setAttribute("aria-valuetext", `${grown} of ${viewer.order.end}`);
    setText(this.counter, `${inFigures(grown)} move${grown === 1 ? "" : "s"}`);
    showPlaying(this.play, this.frame !== 0);
    viewer.repaint();
  }
}
