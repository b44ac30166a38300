/** @import { Box, Piles, Point } from "../types.js" */
import { isRow } from "../piles.js";

/** A card's height over its width: as printed, and at its shortest where height is scarce. */
const RATIO = { full: 1.4, short: 1.15 };
/** Where height is scarce, cards shrink to this width in pixels, and after that only get shorter. */
const COMFORTABLE_WIDTH = 62;
/** The narrowest strip, in pixels, in which a covered card's rank and suit can be read. */
export const LEGIBLE_STRIP = { wings: 11, columns: 12 };
/** The strip for cards so small that their index is narrower. */
export const SMALL_STRIP = 10;
/**
 * Card widths in pixels. Wings need the `usual` one unless nothing else fits, a `tiny` card has room
 * for little but its index, and a finger misses an `awkward` column.
 */
export const WIDTH = { usual: 46, tiny: 42, awkward: 26, least: 22 };
/** Of the twelve cards that play can add to a row, the number that it seldom does. */
const UNLIKELY_GROWTH = 6;
/** The room for a row's number, in pixels. */
const NARROWEST_AISLE = 18;
/** The room that the words "free cell" take beside the first one, in card widths. */
export const CELL_CAPTION = 1;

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
 * @typedef {object} Contents What must fit on the table.
 * @property {string} shape
 * @property {number} rows
 * @property {number} foundations
 * @property {number} cells
 * @property {number} depth The most cards that a row can come to hold.
 * @property {number} longest The most cards that a row holds now.
 * @property {boolean} large Whether the indices are large.
 */

/**
 * Cards are sized for the deepest that a row can get, so that they keep their size all game.
 * Where columns would be cut off, or too thin for a finger, small cards fan sideways instead.
 * The layout is taller than `height` only if the present rows could not be read otherwise.
 * @param {number} width
 * @param {number} height
 * @param {Contents} contents
 * @returns {Layout}
 */
export function layOut(width, height, contents) {
  const { shape, depth, longest } = contents;
  const winged = wings(width, height, contents, 2, LEGIBLE_STRIP.wings * (depth - 1));
  if (shape === "wings" && winged.cardWidth >= WIDTH.usual) return winged;
  // A phone has no room for the deepest row, so it makes room for those that play is likely to grow.
  const likely = Math.max(depth - UNLIKELY_GROWTH, longest);
  const hanging = columns(width, height, contents);
  const isLow = width > 1.5 * height;
  const small = wings(width, height, contents, isLow ? 2 : 1, SMALL_STRIP * (likely - 1));
  const isBetter = isLow
    ? columns(width, height, { ...contents, longest: likely }).height > height
    : hanging.cardWidth < WIDTH.awkward && small.cardWidth > hanging.cardWidth;
  return isBetter && small.cardWidth >= WIDTH.least ? small : hanging;
}

/**
 * The largest card within these bounds.
 * @param {number} widest
 * @param {number} tallest
 */
function cardSize(widest, tallest) {
  const byHeight = Math.min(
    // A tiny card has no picture to squash, so it may be square.
    Math.max(tallest / RATIO.short, Math.min(tallest, WIDTH.tiny - 1)),
    Math.max(tallest / RATIO.full, COMFORTABLE_WIDTH),
  );
  const cardWidth = Math.floor(Math.min(widest, byHeight));
  return { cardWidth, cardHeight: Math.floor(Math.min(tallest, cardWidth * RATIO.full)) };
}

/**
 * The foundations in a column, with the rows fanning outwards on both sides or only to the right.
 * @param {number} width
 * @param {number} height
 * @param {Contents} contents
 * @param {1 | 2} sides
 * @param {number} strips The pixels to leave for the covered cards of a row.
 * @returns {Layout}
 */
function wings(width, height, { rows, foundations, cells, large }, sides, strips) {
  const perWing = Math.ceil(rows / sides);
  // Between two wings, the foundations of several packs stand two abreast.
  const abreast = foundations > 4 ? sides : 1;
  const deep = Math.ceil(foundations / abreast);
  // The free cells have a level of their own, above the foundations.
  const above = Math.min(cells, 1);
  const levels = Math.max(perWing, deep);
  // Besides its strips, a wing has its share of the foundations, the aisle, the free card and a
  // margin. Those last three together are 1.4 cards wide, unless the aisle is at its narrowest.
  const share = abreast / sides;
  const room = width / sides - strips - 2;
  const roomFor = Math.min(room / (share + 1.4), (room - NARROWEST_AISLE) / (share + 1.16));
  const { cardWidth, cardHeight } = cardSize(
    Math.min(124, width / (4.5 * sides), roomFor),
    (height - 10) / (levels + above) / 1.08,
  );
  const pitch = Math.min(cardHeight * 1.16, (height - 10) / (levels + above));
  const aisle = Math.max(Math.round(cardWidth * 0.32), NARROWEST_AISLE);
  const margin = Math.round(cardWidth * 0.08);
  const spine = abreast * (cardWidth + margin) - margin;
  const left = sides === 2 ? Math.round((width - spine) / 2) : margin;
  const top = (/** @type {number} */ level, /** @type {number} */ of) =>
    Math.round((height - cardHeight) / 2 + (level + (above - of + 1) / 2) * pitch);
  /** @type {Record<string, Place>} */
  const places = {};
  for (let row = 0; row < rows; row++) {
    const dx = sides === 2 && row < perWing ? -1 : 1;
    const y = top(row % perWing, perWing);
    const edge = dx < 0 ? left : left + spine;
    const label = { x: edge + dx * aisle * 0.55, y: y + cardHeight / 2 };
    places[row + 1] = { x: dx < 0 ? edge - aisle - cardWidth : edge + aisle, y, dx, dy: 0, label };
  }
  for (let index = 0; index < foundations; index++) {
    const x = left + Math.floor(index / deep) * (cardWidth + margin);
    places[`f${index + 1}`] = { x, y: top(index % deep, deep), dx: 0, dy: 0 };
  }
  for (let index = 0; index < cells; index++) {
    const x = Math.round((width - cardWidth) / 2 + (index - (cells - 1) / 2) * (cardWidth + aisle));
    places[`c${index + 1}`] = { x, y: top(-1, levels) - 2, dx: 0, dy: 0 };
  }
  const reach = width - left - spine - aisle - cardWidth - margin;
  const spread = cardWidth * (large || cardWidth < WIDTH.tiny ? 0.5 : 0.44);
  return { shape: "wings", width, height, cardWidth, cardHeight, reach, spread, places };
}

/**
 * The foundations along the top, with the rows hanging under them.
 * @param {number} width
 * @param {number} height
 * @param {Contents} contents
 * @returns {Layout}
 */
function columns(width, height, { rows, foundations, cells, depth, longest, large }) {
  const margin = height < 500 ? 7 : 12;
  const labels = height < 500 ? 20 : 26;
  // The top line holds the free cells' caption, the free cells, a small gap and the foundations.
  const caption = cells && CELL_CAPTION;
  const firstFoundation = cells && caption + cells + 0.5;
  const along = firstFoundation + foundations;
  const widestPitch = width / (Math.max(rows, along) + (width < 600 ? 0.15 : 0.3));
  // A foundation, the strips of the deepest column and its free card share this height.
  const room = height - 2 * margin - labels;
  const strips = depth - 1;
  const tallest = Math.min((room - LEGIBLE_STRIP.columns * strips) / 2, room / (2 + 0.14 * strips));
  const { cardWidth, cardHeight } = cardSize(
    Math.min(104, widestPitch * (widestPitch < 60 ? 0.94 : 0.9)),
    Math.max(tallest, 52),
  );
  const pitch = Math.min(widestPitch, cardWidth * 1.24);
  const rowsTop = margin + cardHeight + labels;
  const left = (/** @type {number} */ index, /** @type {number} */ of) =>
    Math.round((width - cardWidth) / 2 + (index - (of - 1) / 2) * pitch);
  /** @type {Record<string, Place>} */
  const places = {};
  for (let row = 0; row < rows; row++) {
    const x = left(row, rows);
    const label = { x: x + cardWidth / 2, y: rowsTop - labels * 0.38 };
    places[row + 1] = { x, y: rowsTop, dx: 0, dy: 1, label };
  }
  for (let index = 0; index < foundations; index++) {
    places[`f${index + 1}`] = { x: left(firstFoundation + index, along), y: margin, dx: 0, dy: 0 };
  }
  for (let index = 0; index < cells; index++) {
    places[`c${index + 1}`] = { x: left(caption + index, along), y: margin, dx: 0, dy: 0 };
  }
  const spread = Math.max(
    LEGIBLE_STRIP.columns,
    cardWidth * (large || cardWidth < 42 ? 0.58 : cardWidth < 58 ? 0.38 : 0.35),
  );
  // A phone's narrow card has a small index, which can be read in less than the usual strip.
  const tightest = Math.min(LEGIBLE_STRIP.columns, cardWidth * 0.56);
  const reach = Math.max(room - 2 * cardHeight, tightest * (longest - 1));
  const needed = rowsTop + reach + cardHeight + margin;
  return {
    shape: "columns",
    width,
    height: Math.ceil(needed),
    cardWidth,
    cardHeight,
    reach,
    spread,
    places,
  };
}

/**
 * The heights that a narrow table needs for its present rows: the `least` in which they can be
 * read, and an `easy` one that leaves the longest of them room to grow by two cards.
 * @param {number} width
 * @param {Contents} contents
 */
export function heightsNeeded(width, contents) {
  const heightFor = (/** @type {number} */ longest) =>
    columns(width, 0, { ...contents, longest }).height;
  return { least: heightFor(contents.longest), easy: heightFor(contents.longest + 2) };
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
  if (index >= length - 1 || !isRow(pile)) return box;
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
 * The area that two boxes share.
 * @param {Box} one
 * @param {Box} other
 */
export const overlap = (one, other) =>
  Math.max(0, Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x)) *
  Math.max(0, Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y));

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/**
 * The part of the table that a pile covers when it is at its longest.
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
  const card = { x, y, width: layout.cardWidth, height: layout.cardHeight };
  return Object.keys(piles)
    .map((pile) => ({
      pile,
      share:
        (overlap(card, cardsBox(layout, pile, piles[pile].length)) +
          overlap(card, lane(layout, pile)) / 2) /
        (1.5 * card.width * card.height),
    }))
    .filter(({ share }) => share > 0.12)
    .sort((one, other) => other.share - one.share)
    .map(({ pile }) => pile);
}

/**
 * The index of the card that shows at a point along a pile, or -1 short of the first one. It goes
 * by the pointer and not by the dragged card, which may be held by either edge.
 * @param {Layout} layout
 * @param {string} pile
 * @param {number} length
 * @param {Point} point
 */
export function cardUnder(layout, pile, length, point) {
  if (!isRow(pile)) return length - 1;
  const { x, y, dx, dy } = layout.places[pile];
  const start = dx < 0 ? x + layout.cardWidth : x;
  const along = (point.x - start) * dx + (point.y - y) * dy;
  return clamp(Math.floor(along / strip(layout, length)), -1, length - 1);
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
