/** @import { Board, Snapshot } from "../types.js" */
/** @import { Assist, Verdict } from "./types.js" */
import { button, h } from "../dom.js";

/** @type {Record<Verdict, [string, string]>} Each verdict's label and colour. */
export const VERDICTS = {
  winnable: ["✓ Winnable", "cw-good"],
  unwinnable: ["✗ Unwinnable", "cw-bad"],
  unknown: ["? Unknown", "cw-warn"],
  thinking: ["Thinking…", "cw-muted"],
};

export const COMPILING = "Compiling the solver. This takes a few seconds, and happens once.";

/**
 * @param {Board} board
 * @param {(assist: Assist, snapshot: Snapshot) => void} listener
 */
export function onAssist(board, listener) {
  board.onSnapshot((snapshot) => listener(snapshot.assist, snapshot));
}

/**
 * A hidden section under the table.
 * @param {Board} board
 * @param {string} label
 * @param {...Node} children
 * @returns {HTMLElement}
 */
export function panel(board, label, ...children) {
  const attributes = { role: "group", "aria-label": label, hidden: "" };
  return board.slots.below.appendChild(h("div.cw-panel.cw-assist", attributes, ...children));
}

/**
 * Tells a screen reader each text that differs from the last one.
 * @param {Board} board
 */
export function crier(board) {
  let last = "";
  return (/** @type {string} */ text) => {
    if (text !== last) board.announce(text);
    last = text;
  };
}

/** @param {Board} board */
export function thinkLongerButton(board) {
  const element = button("Think longer", () => board.send("think_longer"));
  onAssist(board, ({ longer }) => {
    element.title = `Search for up to ${longer} seconds`;
  });
  return element;
}

/**
 * @param {Board} board
 * @param {string} label
 */
export function closeButton(board, label) {
  const look = { icon: "M6 6l12 12M18 6 6 18", iconOnly: true };
  return button(label, () => board.send("close_preview"), look);
}
