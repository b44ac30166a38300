/** @import { AnyViewer } from "./element.js" */
import { belongsToHost } from "../input/keyboard.js";

/** JupyterLab ignores its shortcuts in an element that has this. */
const SUPPRESS = "data-lm-suppress-shortcuts";

/**
 * Whether the focused element has a use of its own for the key.
 * @param {Element} target
 * @param {string} key
 */
function isTaken(target, key) {
  if (target.matches("select")) return true;
  if (target.matches("[data-own-keys]")) return key !== " ";
  if (key === " ") return target.matches("[type=checkbox],button:not(.cw-tree button)");
  const scrolls = target.scrollHeight > target.clientHeight;
  const isVertical = key === "ArrowUp" || key === "ArrowDown";
  return isVertical && target.matches(scrolls ? "input,.cw-caption,.cw-sheet" : "input");
}

/**
 * A viewer that has a page to itself takes its keys wherever the focus is. One that shares a page
 * takes them only while the focus is in it.
 * @param {AnyViewer} viewer
 * @param {HTMLElement} host
 * @param {AbortSignal} signal
 */
export function listenToKeys(viewer, host, signal) {
  const { keys, story } = viewer;
  const leave = () => {
    const outside = host.parentElement?.closest("[tabindex]");
    if (outside instanceof HTMLElement) outside.focus({ preventScroll: true });
  };
  /** @param {KeyboardEvent} event */
  const pressed = (event) => {
    const path = event.composedPath();
    if (!story.wholePage && !path.includes(host)) return;
    // A stray letter must not cut or convert the notebook's cell, but Shift+Enter still runs it.
    host.toggleAttribute(SUPPRESS, !belongsToHost(event));
    const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
    if (ctrlKey || metaKey || altKey || (shiftKey && key !== "+")) return;
    if (key === "Escape") viewer.escape() || leave();
    else if (key in keys && !isTaken(/** @type {Element} */ (path[0]), key)) {
      if (key !== " " || !event.repeat) keys[key]();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  };
  // The window hears a key before JupyterLab does, and before the move tree.
  window.addEventListener("keydown", pressed, { capture: true, signal });
}
