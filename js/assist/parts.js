/** @import { Board, Snapshot } from "../types.js" */
/** @import { Assist, Verdict } from "./types.js" */
import { button } from "../dom.js";

/** @type {Record<Verdict, [string, string]>} Each verdict's label and colour. */
export const VERDICTS = {
  winnable: ["✓ Winnable", "cw-good"],
  unwinnable: ["✗ Unwinnable", "cw-bad"],
  unknown: ["? Unknown", "cw-warn"],
  thinking: ["Thinking…", "cw-muted"],
};

export const COMPILING = "Thinking slowly while the solver compiles. That happens once.";

/**
 * These controls are mounted only on a board that has the section.
 * @param {Board} board
 */
export const assistOf = (board) => /** @type {Assist} */ (board.snapshot.assist);

/**
 * The review, once it has been worked out.
 * @param {Assist} assist
 */
export const finishedReview = ({ review }) => (review && "text" in review ? review : null);

/**
 * @param {Board} board
 * @param {(assist: Assist, snapshot: Snapshot) => void} listener
 */
export function onAssist(board, listener) {
  board.onSnapshot((snapshot) => listener(assistOf(board), snapshot));
}

/**
 * Tells a screen reader each text that differs from the last one.
 * @param {Board} board
 */
export function announcer(board) {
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
 * A page of the side panel that goes with a position on show. Closing it leads back to the game.
 * @param {Board} board
 * @param {string} title
 * @param {string} label Its close button's.
 * @param {...Node} children
 */
export const previewPage = (board, title, label, ...children) =>
  board.panel.addPage(title, { label, action: () => board.send("close_preview") }, ...children);
