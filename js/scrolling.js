/** Scrolling the page to a board, but never under a pointer that is in use. */

/**
 * How long a pointer must have been still before the page may scroll, in ms. It is well over the
 * time between the two clicks of a double-click, or between two quick presses of Undo.
 */
const REST_MS = 900;

let pointerIsDown = false;
let pointerUsedAt = -Infinity;
/** @type {ReturnType<typeof setTimeout> | undefined} The scroll that is waiting for the pointer. */
let waiting;

/**
 * Starts noting when the pointer is used, anywhere on a board's page.
 * @param {AbortSignal} signal
 */
export function watchPointer(signal) {
  const options = { capture: true, passive: true, signal };
  const cancel = () => clearTimeout(waiting);
  /** @param {PointerEvent} event */
  const note = (event) => {
    pointerIsDown = event.buttons > 0;
    pointerUsedAt = performance.now();
  };
  const uses = /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"]);
  for (const type of uses) window.addEventListener(type, note, options);
  // Someone who presses a key has left the pointer, and needs to see the result at once.
  const forget = () => {
    pointerUsedAt = -Infinity;
  };
  window.addEventListener("keydown", forget, options);
  // Someone who scrolls, or goes on to press something else, no longer wants a scroll that waited.
  for (const type of ["pointerdown", "keydown", "wheel", "touchmove"]) {
    window.addEventListener(type, cancel, options);
  }
  signal.addEventListener("abort", cancel);
}

/**
 * Scrolls something into view, at once or as soon as the pointer has come to rest. Scrolling
 * sooner would put another card under the second click of a double-click.
 * @param {HTMLElement} element
 * @param {ScrollLogicalPosition} [block]
 */
export function reveal(element, block = "nearest") {
  clearTimeout(waiting);
  const left = pointerIsDown ? REST_MS : pointerUsedAt + REST_MS - performance.now();
  if (left > 0) waiting = setTimeout(() => reveal(element, block), left);
  else element.scrollIntoView({ block });
}

/**
 * Whether the user has begun to work on this page. Until then a board that appears was not asked
 * for: Voila draws every board as the page loads, under words that are meant to be read first.
 */
export const userIsAtWork = () =>
  navigator.userActivation?.hasBeenActive !== false && document.activeElement !== document.body;
