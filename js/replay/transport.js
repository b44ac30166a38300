/** @import { Viewer } from "./viewer.js" */
import { button, enable, h, setText } from "../dom.js";
import { playButton, showPlaying } from "./play-button.js";

/** The wait between moves, in ms. */
const SPEEDS = { Slow: 1600, Normal: 650, Fast: 180 };
/** How much longer playing stays on a position for each character of its note, in ms. */
const READING_PACE = 35;
const LONGEST_READ = 6000;

/** The buttons and the slider that step through a line, and the clock that plays it. */
export class Transport {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    this.timer = undefined;
    this.playing = false;
    /**
     * @param {string} name
     * @param {string} key
     * @param {string} icon
     * @param {number} by
     */
    const stepper = (name, key, icon, by) =>
      button(name, () => viewer.step(by), {
        icon,
        title: `${name} (${key})`,
        iconOnly: true,
        repeats: true,
      });
    this.backward = [
      stepper("Start", "Home", "M6 5v14M18 5l-7 7 7 7", -Infinity),
      stepper("Previous move", "←", "m15 5-7 7 7 7", -1),
    ];
    this.forward = [
      stepper("Next move", "→", "m9 5 7 7-7 7", 1),
      stepper("End", "End", "M18 5v14M6 5l7 7-7 7", Infinity),
    ];
    this.play = playButton(() => this.toggle());
    /** @type {HTMLInputElement} */
    this.slider = h("input", {
      type: "range",
      "aria-label": "Place in the line",
      oninput: () => viewer.seek(+this.slider.value),
    });
    /** @type {HTMLElement} */
    this.counter = h("span.cw-counter");
    /** @type {HTMLSelectElement} */
    this.speed = h(
      "select",
      { "aria-label": "Speed" },
      ...Object.entries(SPEEDS).map(([name, value]) => h("option", { value }, name)),
    );
    this.speed.value = `${SPEEDS.Normal}`;
    /** @type {HTMLElement} */
    this.element = h(
      "div.cw-transport",
      null,
      h("div.cw-steps", null, ...this.backward, this.play, ...this.forward),
      h("div.cw-progress", null, this.slider, this.counter, this.speed),
    );
  }

  /** Plays or pauses. At the end of a line, it plays that line again from the start. */
  toggle() {
    const { viewer } = this;
    if (this.playing) return viewer.step(0);
    if (!viewer.place.children.length) viewer.seek(0);
    this.playTo(viewer.line.length - 1, viewer.place.ply ? 0 : SPEEDS.Fast);
  }

  /**
   * Plays along the viewer's line, pausing on each note for long enough to read it.
   * @param {number} ply Where to stop.
   * @param {number} wait Before the first move, in ms.
   */
  playTo(ply, wait) {
    const { viewer } = this;
    clearTimeout(this.timer);
    this.playing = viewer.place.ply < ply;
    if (this.playing) {
      this.timer = setTimeout(() => {
        const next = viewer.line[viewer.place.ply + 1];
        const reading = (viewer.story.notes[next.number] ?? "").length * READING_PACE;
        const pace = +this.speed.value;
        viewer.place = next;
        this.playTo(ply, pace + (Math.min(reading, LONGEST_READ) * pace) / SPEEDS.Normal);
        viewer.draw(true);
      }, wait);
    }
    this.update();
  }

  pause() {
    clearTimeout(this.timer);
    this.playing = false;
  }

  update() {
    const { slider, play, playing } = this;
    const { place, line } = this.viewer;
    const length = line.length - 1;
    slider.max = `${length}`;
    slider.value = `${place.ply}`;
    slider.setAttribute("aria-valuetext", `Move ${place.ply} of ${length}`);
    setText(this.counter, `${place.ply} / ${length}`);
    for (const each of this.backward) enable(each, place.ply > 0);
    for (const each of this.forward) enable(each, place.ply < length);
    showPlaying(play, playing);
  }
}
