/** @import { Board } from "../types.js" */
/** @import { Verdict } from "./types.js" */
import { button, setText } from "../dom.js";

/** @type {Record<Verdict | "won", [string, string]>} Each verdict's label and colour. */
export const VERDICTS = {
  won: ["✓ Won", "cw-good"],
  winnable: ["✓ Winnable", "cw-good"],
  unwinnable: ["✗ Unwinnable", "cw-bad"],
  unknown: ["? Unknown", "cw-warn"],
  thinking: ["Thinking…", "cw-muted"],
};

/**
 * Makes an element a chip that shows a verdict.
 * @param {HTMLElement} chip
 * @param {Verdict | "won"} verdict
 * @param {string} [className]
 */
export function showVerdict(chip, verdict, className = "") {
  const [label, colour] = VERDICTS[verdict];
  setText(chip, label);
  chip.className = `cw-chip ${className} ${colour}`;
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
  board.onSnapshot(({ longer }) => {
    element.title = `Search for up to ${longer} seconds`;
  });
  return element;
}
