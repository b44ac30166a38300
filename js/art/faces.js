/** @import { Pen } from "../types.js" */
import { courtGround, drawCourt } from "./courts.js";
import { drawRank, drawSuit, suitColour } from "./symbols.js";

/**
 * How a pack is printed. Faces are drawn 100 units wide and 140 high.
 * @typedef {object} Printing
 * @property {boolean} sideways Rows fan left and right, so the index runs down an edge.
 * @property {boolean} bold A large index and one large pip.
 * @property {boolean} fourColour
 */

const CORNERS = [-1, 1].flatMap((x) => [-1, 1].map((y) => [x, y]));
const SIX = [...CORNERS, [-1, 0], [1, 0]];
const EIGHT = [...CORNERS, ...CORNERS.map(([x, y]) => [x, y / 3])];
/** @param {number[]} heights */
const middle = (...heights) => heights.map((y) => [0, y]);

/** @type {Record<string, number[][]>} Where the pips go, from -1 to 1 each way. */
const PIPS = {
  2: middle(-1, 1),
  3: middle(-1, 0, 1),
  4: CORNERS,
  5: [...CORNERS, ...middle(0)],
  6: SIX,
  7: [...SIX, ...middle(-0.5)],
  8: [...SIX, ...middle(-0.5, 0.5)],
  9: [...EIGHT, ...middle(0)],
  T: [...EIGHT, ...middle(-2 / 3, 2 / 3)],
};

/**
 * How much of a card's edge its index takes when there is room.
 * @param {Printing} printing
 */
export const fullIndex = ({ sideways, bold }) => (sideways ? (bold ? 38 : 22) : bold ? 52 : 33);

/**
 * @param {Pen} pen
 * @param {string} card
 * @param {Printing} printing
 * @param {number} edge The strip that the index must fit in.
 * @param {boolean} leftward In a row that fans left, that strip is the card's right edge.
 */
export function drawFace(pen, card, printing, edge, leftward) {
  const colour = suitColour(card[1], printing.fourColour);
  pen.fillStyle = pen.strokeStyle = colour;
  pen.save();
  if ("JQK".includes(card[0])) drawPortrait(pen, card, printing, colour);
  else drawPips(pen, card, printing);
  pen.restore();
  if (printing.sideways) drawSideIndex(pen, card, edge, printing.bold, leftward);
  else drawTopIndex(pen, card, edge);
}

/**
 * @param {Pen} pen
 * @param {string} card
 * @param {Printing} printing
 */
function drawPips(pen, [rank, suit], { sideways, bold }) {
  if (bold) return drawSuit(pen, suit, 50, sideways ? 104 : 95, sideways ? 50 : 66);
  const [centre, across, down, size] = sideways ? [70, 17.5, 42, 19] : [85, 24, 38, 22];
  if (rank === "A") return drawAce(pen, suit, centre);
  for (const [x, y] of PIPS[rank]) {
    drawSuit(pen, suit, 50 + x * across, centre + y * down, y > 0 ? -size : size);
  }
}

/**
 * The Ace of spades is the pack's emblem: it has a castle cut out of it.
 * @param {Pen} pen
 * @param {string} suit
 * @param {number} y
 */
function drawAce(pen, suit, y) {
  drawSuit(pen, suit, 50, y, suit === "S" ? 66 : 52);
  if (suit !== "S") return;
  pen.transform(1.15, 0, 0, 1.15, 50, y);
  pen.fillStyle = "#fffdf8";
  pen.fill(
    new Path2D("M-7-9h3.4v3h1.9v-3h3.4v3h1.9v-3H7v6L5-1 6 8H2V4a2 2 0 0 0-4 0V8H-6L-5-1-7-3Z"),
  );
}

/**
 * @param {Pen} pen
 * @param {string} card
 * @param {Printing} printing
 * @param {string} colour
 */
function drawPortrait(pen, card, { sideways, bold }, colour) {
  const twoHeaded = sideways && !bold;
  const [width, top, height] = twoHeaded
    ? [55, 10, 120]
    : bold
      ? [84, sideways ? 70 : 53, sideways ? 64 : 81]
      : [88, 36, 98];
  const frame = new Path2D();
  frame.roundRect(50 - width / 2, top, width, height, 3);
  pen.save();
  pen.clip(frame);
  pen.fillStyle = courtGround(card[1]);
  pen.fill(frame);
  pen.translate(50, twoHeaded ? 70 : top + height);
  const scale = twoHeaded ? 0.96 : Math.min(width / 58, height / 60);
  for (const side of twoHeaded ? [scale, -scale] : [scale]) {
    pen.save();
    pen.scale(side, side);
    pen.translate(0, -60.5);
    drawCourt(pen, card, colour);
    pen.restore();
  }
  pen.restore();
  pen.lineWidth = 0.8;
  pen.strokeStyle = "#b79a55";
  pen.stroke(frame);
}

/**
 * @param {Pen} pen
 * @param {string} card
 * @param {number} edge
 * @param {boolean} bold
 * @param {boolean} leftward
 */
function drawSideIndex(pen, [rank, suit], edge, bold, leftward) {
  const height = Math.min(edge * 1.05, bold ? 28 : 18);
  const x = leftward ? 100 - edge * 0.53 : edge * 0.53;
  // Where there is room the index's suit is small, so as not to be counted as a pip.
  const size = Math.min(edge * 0.78, bold ? 29 : 13.5);
  for (let corners = bold ? 1 : 2; corners > 0; corners--) {
    drawRank(pen, rank, x, 8 + height / 2, edge * (rank === "T" ? 0.46 : 0.52), height);
    drawSuit(pen, suit, x, 13 + height + size / 2, size);
    pen.transform(-1, 0, 0, -1, 100, 140);
  }
}

/**
 * @param {Pen} pen
 * @param {string} card
 * @param {number} edge
 */
function drawTopIndex(pen, [rank, suit], edge) {
  const height = edge * 0.63;
  const width = Math.min(height * (rank === "T" ? 0.84 : 0.72), 25);
  const y = edge * 0.52;
  drawRank(pen, rank, 10 + width * (rank === "T" ? 0.65 : 0.5), y, width, height);
  drawSuit(pen, suit, 94 - edge * 0.36, y, Math.min(edge * 0.78, 38));
}
