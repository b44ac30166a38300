/** @import { Box, Piles, Point } from "../types.js" */
import { isFoundation } from "../piles.js";

export const CARD_RATIO = 1.4;
/** The narrowest strip, in pixels, in which a covered card's rank and suit can be read. */
export const LEGIBLE_STRIP = 12;

/**
 * Where a pile's first card lies, which way the rest fan, and where its number is written.
 * @typedef {Point & {dx: number, dy: number, label?: Point}} Place
 *
 * @typedef {object} Layout
 * @property {"wings" | "columns"} shape
 * @property {number} width
 * @property {number} height
 * @property {number} cardWidth
 * @property {number} cardHeight
 * @property {number} reach How far a row's last card may lie from its first.
 * @property {number} spread The gap between cards in a row that has room.
 * @property {Record<string, Place>} places
 *
 * @typedef {{shape: string, rows: number, foundations: number, depth: number, large: boolean}} Plan
 */

/**
 * The layout depends on the deepest that a row can get, not on the cards, so it holds all game.
 * @param {number} width
 * @param {Plan} plan
 * @returns {Layout}
 */
export function layOut(width, plan) {
  // Besides its strips, a wing takes two card widths: the free card, the aisle and the margins.
  const roomFor = (width / 2 - LEGIBLE_STRIP * (plan.depth - 1)) / 2 - 1;
  const cardWidth = Math.floor(Math.min(104, width / 10, roomFor));
  const fits = plan.shape === "wings" && cardWidth >= 58;
  return fits ? wings(width, cardWidth, plan) : columns(width, plan);
}

/**
 * @param {number} width
 * @param {number} cardWidth
 * @param {Plan} plan
 * @returns {Layout}
 */
function wings(width, cardWidth, { rows, foundations, large }) {
  const cardHeight = Math.round(cardWidth * CARD_RATIO);
  const gap = Math.round(cardWidth * 0.13);
  const aisle = Math.round(cardWidth * 0.36);
  const perWing = Math.ceil(rows / 2);
  const levels = Math.max(perWing, foundations);
  const middle = Math.round((width - cardWidth) / 2);
  const top = (/** @type {number} */ level, /** @type {number} */ of) =>
    Math.round(gap * 1.5 + (level + (levels - of) / 2) * (cardHeight + gap));
  /** @type {Record<string, Place>} */
  const places = {};
  for (let row = 0; row < rows; row++) {
    const dx = row < perWing ? -1 : 1;
    const y = top(row % perWing, perWing);
    const label = {
      x: middle + (cardWidth + dx * (cardWidth + aisle * 1.15)) / 2,
      y: y + cardHeight / 2,
    };
    places[row + 1] = { x: middle + dx * (cardWidth + aisle), y, dx, dy: 0, label };
  }
  for (let index = 0; index < foundations; index++) {
    places[`f${index + 1}`] = { x: middle, y: top(index, foundations), dx: 0, dy: 0 };
  }
  return {
    shape: "wings",
    width,
    height: levels * (cardHeight + gap) + 2 * gap,
    cardWidth,
    cardHeight,
    reach: middle - cardWidth - aisle - gap,
    spread: cardWidth * (large ? 0.5 : 0.41),
    places,
  };
}

/**
 * @param {number} width
 * @param {Plan} plan
 * @returns {Layout}
 */
function columns(width, { rows, foundations, depth, large }) {
  const across = Math.max(rows, foundations);
  const pitch = Math.min(92, width / (across + (width < 600 ? 0.15 : 0.4)));
  const cardWidth = Math.round(pitch * (pitch < 50 ? 0.93 : 0.88));
  const cardHeight = Math.round(cardWidth * CARD_RATIO);
  const margin = Math.round(Math.max(8, cardWidth * 0.18));
  const rowsTop = margin + cardHeight + 28;
  const left = (/** @type {number} */ index, /** @type {number} */ of) =>
    Math.round((width - cardWidth) / 2 + (index - (of - 1) / 2) * pitch);
  /** @type {Record<string, Place>} */
  const places = {};
  for (let row = 0; row < rows; row++) {
    const x = left(row, rows);
    const label = { x: x + cardWidth / 2, y: rowsTop - 10 };
    places[row + 1] = { x, y: rowsTop, dx: 0, dy: 1, label };
  }
  for (let index = 0; index < foundations; index++) {
    places[`f${index + 1}`] = { x: left(index, foundations), y: margin, dx: 0, dy: 0 };
  }
  const tightest = Math.max(LEGIBLE_STRIP + 2, cardWidth * (large ? 0.27 : 0.21));
  const spread = Math.max(tightest, cardWidth * (large || cardWidth < 50 ? 0.54 : 0.35));
  const reach = Math.ceil(Math.max(tightest * (depth - 1), spread * Math.min(depth - 1, 6)));
  const height = rowsTop + reach + cardHeight + margin;
  return { shape: "columns", width, height, cardWidth, cardHeight, reach, spread, places };
}

/**
 * The gap between the cards of a row of this length.
 * @param {Layout} layout
 * @param {number} length
 */
export const strip = (layout, length) =>
  Math.min(layout.spread, layout.reach / Math.max(1, length - 1));

/**
 * The box round cards `first` to `last` of a pile. An empty pile has the box of its slot.
 * @param {Layout} layout
 * @param {string} pile
 * @param {number} length
 * @returns {Box}
 */
export function cardsBox(layout, pile, length, first = 0, last = length - 1) {
  const { x, y, dx, dy } = layout.places[pile];
  const [near, far] = [first, last].map((index) => Math.max(0, index) * strip(layout, length));
  return {
    x: x + Math.min(dx * near, dx * far),
    y: y + dy * near,
    width: layout.cardWidth + Math.abs(dx) * (far - near),
    height: layout.cardHeight + dy * (far - near),
  };
}

/**
 * The part of a card that the next one leaves in view.
 * @param {Layout} layout
 * @param {string} pile
 * @param {number} length
 * @param {number} index
 * @returns {Box}
 */
export function visibleBox(layout, pile, length, index) {
  const box = cardsBox(layout, pile, length, index, index);
  const { dx, dy } = layout.places[pile];
  const gap = strip(layout, length);
  if (index >= length - 1 || isFoundation(pile)) return box;
  return dy
    ? { ...box, height: gap }
    : { ...box, width: gap, x: dx < 0 ? box.x + box.width - gap : box.x };
}

/** @param {Box} box */
export const centre = (box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

/**
 * @param {Box} box
 * @param {Point} point
 */
export const contains = (box, { x, y }) =>
  x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;

/**
 * The ground that a pile may come to cover.
 * @param {Layout} layout
 * @param {string} pile
 */
const lane = (layout, pile) => cardsBox({ ...layout, spread: layout.reach }, pile, 2);

/**
 * The pile and card under a point. The index is -1 on an empty slot or past the end of a row.
 * @param {Layout} layout
 * @param {Piles} piles
 * @param {Point} point
 */
export function hitTest(layout, piles, point) {
  const pile = Object.keys(piles).find((id) => contains(lane(layout, id), point));
  if (!pile) return null;
  const { length } = piles[pile];
  const index = piles[pile].findLastIndex((_, at) =>
    contains(cardsBox(layout, pile, length, at, at), point),
  );
  return { pile, index };
}

/**
 * The piles that a dropped card touches, the most overlapped first. Cards count for more than the
 * bare ground beyond them.
 * @param {Layout} layout
 * @param {Piles} piles
 * @param {Point} corner
 */
export function pilesUnder(layout, piles, { x, y }) {
  const overlap = (/** @type {Box} */ box) =>
    Math.max(0, Math.min(x + layout.cardWidth, box.x + box.width) - Math.max(x, box.x)) *
    Math.max(0, Math.min(y + layout.cardHeight, box.y + box.height) - Math.max(y, box.y));
  return Object.keys(piles)
    .map((pile) => ({
      pile,
      share:
        (overlap(cardsBox(layout, pile, piles[pile].length)) + overlap(lane(layout, pile)) / 2) /
        (1.5 * layout.cardWidth * layout.cardHeight),
    }))
    .filter(({ share }) => share > 0.12)
    .sort((one, other) => other.share - one.share)
    .map(({ pile }) => pile);
}

/**
 * The nearest pile in the direction of an arrow key, or the same pile at the table's edge.
 * @param {Layout} layout
 * @param {string} pile
 * @param {Point} direction
 */
export function neighbour({ places }, pile, direction) {
  let best = { pile, cost: Infinity };
  for (const [other, { x, y }] of Object.entries(places)) {
    const [dx, dy] = [x - places[pile].x, y - places[pile].y];
    const ahead = dx * direction.x + dy * direction.y;
    const cost = ahead + 4 * Math.abs(dx * direction.y + dy * direction.x);
    if (ahead > 0 && cost < best.cost) best = { pile: other, cost };
  }
  return best.pile;
}
