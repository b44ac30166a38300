/** @import { Box, Pen } from "../types.js" */
import { courtGround, drawCourt } from "./courts.js";
import { drawRank, drawSuit, suitColour } from "./symbols.js";

/**
 * How a pack is printed. Faces are drawn 100 units wide.
 * @typedef {object} Printing
 * @property {number} height In those units: 140, or less for short cards.
 * @property {boolean} sideways Rows fan left and right, so the index runs down an edge.
 * @property {boolean} bold A large index.
 * @property {boolean} plain Whether to draw one large pip, because the usual number would not fit.
 * @property {boolean} tiny Whether a sideways index takes half the card, and one pip the other half.
 * @property {boolean} fourColour
 */

const TOP_INDEX_END = 95;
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
export const fullIndex = ({ sideways, bold, plain, tiny }) =>
  tiny ? 50 : sideways ? (bold ? 38 : 24) : bold ? 56 : plain ? 38 : 33;

/**
 * The part of a card that holds no index, where a mark may go. On a covered card in a column it
 * lies between the rank and the suit.
 * @param {Printing} printing
 * @param {number} edge The strip that the index fits in.
 * @param {boolean} covered
 * @returns {Box}
 */
export function clearArea(printing, edge, covered) {
  const { sideways, bold, height } = printing;
  if (covered) {
    const { rankEnd, suitSize } = topIndex(edge, "T");
    return { x: rankEnd, y: 0, width: TOP_INDEX_END - suitSize - rankEnd, height: edge };
  }
  if (sideways && !bold) return { x: edge - 2, y: 0, width: 104 - 2 * edge, height };
  return { x: 0, y: bodyTop(printing), width: 100, height: height - bodyTop(printing) };
}

/**
 * Where the picture begins on a card whose index lies across its top.
 * @param {Printing} printing
 */
const bodyTop = (printing) =>
  printing.tiny ? 52 : printing.sideways ? 70 : fullIndex(printing) + 2;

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
  if (printing.tiny) drawSuit(pen, card[1], leftward ? 26 : 74, printing.height / 2, 40);
  else if ("JQK".includes(card[0])) drawPortrait(pen, card, printing, colour);
  else drawPips(pen, card, printing);
  pen.restore();
  if (printing.sideways) drawSideIndex(pen, card, printing, edge, leftward);
  else drawTopIndex(pen, card, edge);
}

/**
 * @param {Pen} pen
 * @param {string} card
 * @param {Printing} printing
 */
function drawPips(pen, [rank, suit], printing) {
  const { sideways, plain, height } = printing;
  if (plain) {
    const room = height - bodyTop(printing);
    return drawSuit(pen, suit, 50, height - room * 0.53, Math.min(66, room * 0.72));
  }
  const [centre, across, down, size] = sideways
    ? [height / 2, 16.5, height / 2 - 27, 18.5]
    : [height / 2 + 15, 24, height / 2 - 32, 22];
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
function drawPortrait(pen, card, printing, colour) {
  const twoHeaded = printing.sideways && !printing.bold;
  const [width, top] = twoHeaded ? [52, 10] : [86, bodyTop(printing)];
  const height = printing.height - top - (twoHeaded ? 10 : 6);
  const frame = new Path2D();
  frame.roundRect(50 - width / 2, top, width, height, 3);
  pen.save();
  pen.clip(frame);
  pen.fillStyle = courtGround(card[1]);
  pen.fill(frame);
  pen.translate(50, top + height / (twoHeaded ? 2 : 1));
  const scale = twoHeaded ? height / 125 : Math.min(width / 58, height / 60);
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
 * @param {Printing} printing
 * @param {number} edge
 * @param {boolean} leftward
 */
function drawSideIndex(pen, [rank, suit], printing, edge, leftward) {
  const { bold, tiny } = printing;
  const height = tiny ? 42 : Math.min(edge * 1.15, bold ? 28 : 20);
  const x = leftward ? 100 - edge * 0.53 : edge * 0.53;
  // Where there is room the index's suit is small, so as not to be counted as a pip.
  const size = Math.min(edge * 0.78, tiny ? 38 : bold ? 29 : 16);
  for (let corners = bold ? 1 : 2; corners > 0; corners--) {
    drawRank(pen, rank, x, 8 + height / 2, edge * (rank === "T" ? 0.46 : 0.52), height);
    drawSuit(pen, suit, x, 13 + height + size / 2, size);
    pen.transform(-1, 0, 0, -1, 100, printing.height);
  }
}

/**
 * @param {Pen} pen
 * @param {string} card
 * @param {number} edge
 */
function drawTopIndex(pen, [rank, suit], edge) {
  const { x, width, height, suitSize } = topIndex(edge, rank);
  drawRank(pen, rank, x, edge * 0.52, width, height);
  drawSuit(pen, suit, TOP_INDEX_END - suitSize / 2, edge * 0.52, suitSize);
}

/**
 * The sizes of an index across the top of a card. A 10 is the widest.
 * @param {number} edge
 * @param {string} rank
 */
function topIndex(edge, rank) {
  const height = edge * 0.66;
  const width = Math.min(height * 0.74, 29);
  const half = width * (rank === "T" ? 0.69 : 0.5);
  const suitSize = Math.min(edge * 0.8, 40);
  return { x: 9 + half, width, height, rankEnd: 11 + 2 * half, suitSize };
}
