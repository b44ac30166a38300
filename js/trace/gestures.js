/** @import { Point } from "../types.js" */
/** @import { Plot } from "./plot.js" */

/** A pointer that moves further than this, in pixels, is dragging and not pressing. */
const SLOP = 5;
/** How far from a node a press may be. */
const REACH = { mouse: 14, touch: 24 };

/**
 * Pressing, dragging, pinching and the wheel, on one plot.
 * @param {Plot} plot
 */
export function listenToPointers(plot) {
  const { canvas, viewer } = plot;
  const { camera } = viewer;
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  let travelled = 0;
  const pointOf = (/** @type {MouseEvent} */ event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    travelled = pointers.size ? Infinity : 0;
    pointers.set(event.pointerId, pointOf(event));
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    const [before, now] = [pointers.get(event.pointerId), pointOf(event)];
    if (!before) {
      canvas.classList.toggle("cw-over-node", plot.nodeAt(now, REACH.mouse) !== undefined);
      return;
    }
    const other = [...pointers.values()].find((each) => each !== before);
    pointers.set(event.pointerId, now);
    travelled += Math.hypot(now.x - before.x, now.y - before.y);
    if (other) {
      const apart = (/** @type {Point} */ { x, y }) => Math.hypot(x - other.x, y - other.y) || 1;
      camera.zoomBy(apart(now) / apart(before), plot, other);
    } else if (travelled > SLOP) camera.pan(plot, now.x - before.x, now.y - before.y);
  });
  canvas.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("click", (event) => {
    // The first press opens the cards, which moves the tree from under the second.
    if (travelled > SLOP || event.detail > 1) return;
    const reach = matchMedia("(pointer: coarse)").matches ? REACH.touch : REACH.mouse;
    viewer.choose(plot, plot.nodeAt(pointOf(event), reach));
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      // In a notebook the wheel is for scrolling. A touchpad's pinch comes as a wheel with Ctrl.
      const isOurs = viewer.story.wholePage && document.body.scrollHeight <= innerHeight;
      if (!(event.ctrlKey || event.metaKey || isOurs)) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      const steps = Math.sign(pixels) * Math.min(Math.abs(pixels) / 80, 0.4);
      camera.zoomBy(Math.exp(-steps), plot, pointOf(event));
    },
    { passive: false },
  );
}
