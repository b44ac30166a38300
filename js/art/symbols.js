/** @import { Pen } from "../types.js" */

/** @type {Record<string, string>} Filled, in a box 100 units square round the origin. */
const SUITS = {
  C: "M-12-9A22.5 22.5 0 1 1 12-9A22.5 22.5 0 1 1 4 18C5 33 9 43 17 50H-17C-9 43-5 34-4 18A22.5 22.5 0 1 1-12-9Z",
  S: "M0-52C10-33 44-13 44 11C44 25 35 32 24 32C15 32 8 28 4 21C5 34 9 43 17 50H-17C-9 43-5 34-4 21C-8 28-15 32-24 32C-35 32-44 25-44 11C-44-13-10-33 0-52Z",
  H: "M0 49C-10 31-47 7-47-21C-47-37-36-47-24-47C-12-47-3-39 0-27C3-39 12-47 24-47C36-47 47-37 47-21C47 7 10 31 0 49Z",
  D: "M0-53Q18-24 41 0Q18 24 0 53Q-18 24-41 0Q-18-24 0-53Z",
};

/** @type {Record<string, string>} Stroked, 10 units by 14, so that no font is needed. */
const RANKS = {
  A: "M0 14 5 0 10 14M1.8 9.8H8.2",
  2: "M.8 3.6C.8 1.4 2.6 0 5 0S9.2 1.4 9.2 3.8C9.2 7.6 1.5 9 .7 14H9.5",
  3: "M1 0H9L4.2 5.4C7.5 5.2 9.5 7 9.5 9.6S7.5 14 4.9 14C2.8 14 1.2 13 .5 11.6",
  4: "M7.5 14V0L0 10.2H10",
  5: "M8.8 0H2L1.2 6.4Q2.8 5 5 5C7.7 5 9.5 6.9 9.5 9.5S7.5 14 4.9 14Q2 14 .6 11.8",
  6: "M8.2.7Q7 0 5.5 0C2.2 0 .5 3 .5 9.6A4.5 4.4 0 1 0 .5 9.5",
  7: "M.5 0H9.5Q4.6 6.4 3.8 14",
  8: "M5 6.4A3.8 3.2 0 1 0 4.99 6.4A4.5 3.8 0 1 0 5 6.4",
  9: "M1.8 13.3Q3 14 4.5 14C7.8 14 9.5 11 9.5 4.4A4.5 4.4 0 1 0 9.5 4.5",
  T: "M-2 1.4-.4 0V14M3.9 4A3.9 4 0 0 1 11.7 4V10A3.9 4 0 0 1 3.9 10Z",
  J: "M4.5 0H8.5V9.8C8.5 12.5 7 14 4.7 14S1 12.6 1 10.4",
  Q: "M0 5A4.8 5 0 0 1 9.6 5V9A4.8 5 0 0 1 0 9ZM5.4 10 10.4 15",
  K: "M1 0V14M9.3 0 1 8.6M4.2 5.6 9.8 14",
};

/**
 * @param {string} suit
 * @param {boolean} fourColour
 */
export function suitColour(suit, fourColour) {
  if (fourColour && suit === "C") return "#0a7a35";
  if (fourColour && suit === "D") return "#125fd0";
  return suit === "H" || suit === "D" ? "#c81e2e" : "#1b1e27";
}

/**
 * Fills a suit's symbol round a point. A negative size turns it upside down.
 * @param {Pen} pen
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
export function drawSuit(pen, suit, x, y, size) {
  pen.save();
  pen.translate(x, y);
  pen.scale(size / 100, size / 100);
  pen.fill(new Path2D(SUITS[suit]));
  pen.restore();
}

/**
 * Writes a rank round a point. The line keeps its weight however narrow the letter is.
 * @param {Pen} pen
 * @param {string} rank
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} height
 */
export function drawRank(pen, rank, x, y, width, height) {
  const path = new Path2D();
  const box = { a: width / 10, d: height / 14, e: x - width / 2, f: y - height / 2 };
  path.addPath(new Path2D(RANKS[rank]), box);
  pen.lineWidth = Math.min(height * 0.18, width * (rank === "T" ? 0.22 : 0.26));
  pen.lineCap = pen.lineJoin = "round";
  pen.stroke(path);
}
