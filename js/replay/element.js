/** @import { ReplayTable } from "./table.js" */
import { h } from "../dom.js";
import { paneOf } from "../page.js";
import { watchTheme } from "../theme.js";
import { listenToKeys } from "./keys.js";

/** Pixels of the window's height that are left to the page: its margins, or a notebook's bars. */
const SPARE = { wholePage: 12, output: 150 };
/** A viewer that is narrower than this has its parts one under another. */
const NARROW = 640;

/**
 * @typedef {object} Room
 * @property {number} width
 * @property {number} height What can be seen of the page at once.
 * @property {boolean} narrow
 *
 * A replay or a trace.
 * @typedef {object} AnyViewer
 * @property {{wholePage?: boolean}} story
 * @property {HTMLElement} root
 * @property {HTMLElement} frame
 * @property {ReplayTable} table
 * @property {Record<string, () => unknown>} keys
 * @property {() => boolean} escape Closes whatever is open, and says whether anything was.
 * @property {(room: Room) => void} fit
 * @property {(signal: AbortSignal) => void} start Called once it is on the page.
 * @property {() => void} dispose
 */

/**
 * Keeps a viewer in step with its room, the theme and the wish for less motion.
 * @param {AnyViewer} viewer
 * @param {HTMLElement} host
 * @param {AbortSignal} signal
 */
function followPage(viewer, host, signal) {
  const { root, frame, table, story } = viewer;
  const fit = () => {
    const width = root.offsetWidth;
    if (!width) return;
    const height = paneOf(root).height - (story.wholePage ? SPARE.wholePage : SPARE.output);
    frame.classList.toggle("cw-narrow", width < NARROW);
    viewer.fit({ width, height, narrow: width < NARROW });
  };
  const checkTheme = watchTheme(host, signal, (dark) => {
    root.classList.toggle("cw-dark", dark);
    table.renderer.dark = dark;
    fit();
  });
  const observer = new ResizeObserver(() =>
    requestAnimationFrame(() => signal.aborted || checkTheme()),
  );
  for (const element of [root, table.element]) observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
  window.addEventListener("resize", fit, { signal });
  checkTheme();

  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const setMotion = () => {
    table.renderer.animator.reducedMotion = calm.matches;
  };
  calm.addEventListener("change", setMotion, { signal });
  setMotion();
}

/**
 * Brings to life every element of this name, on the page now or added later. Its shadow root keeps
 * the page's styles and the viewer's apart, and hides the still version that the element holds.
 * @template {AnyViewer} V
 * @param {string} name
 * @param {(story: any, earlier: V | undefined) => V} makeViewer A notebook may take an output off
 *   the page and put it back, as when its tab is moved, so this is given the earlier viewer.
 */
export function defineElement(name, makeViewer) {
  if (customElements.get(name)) return;
  customElements.define(
    name,
    class extends HTMLElement {
      life = new AbortController();
      /** @type {V | undefined} */
      viewer;

      connectedCallback() {
        const viewer = makeViewer(JSON.parse(this.dataset.story ?? ""), this.viewer);
        const shadow = this.shadowRoot ?? this.attachShadow({ mode: "open" });
        shadow.replaceChildren(h("style", null, VIEWER_STYLE), viewer.root);
        this.viewer = viewer;
        this.life = new AbortController();
        followPage(viewer, this, this.life.signal);
        listenToKeys(viewer, this, this.life.signal);
        viewer.start(this.life.signal);
      }

      disconnectedCallback() {
        this.life.abort();
        this.viewer?.dispose();
      }
    },
  );
}
