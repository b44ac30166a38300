/** @import { Printing } from "../art/faces.js" */
/** @import { Arrow, Box, Highlight, Pen, Piles, Point, Transfer } from "../types.js" */
/** @import { Layout } from "./geometry.js" */
import { indexEdge } from "../art/pack.js";
import { isFoundation, isRow } from "../piles.js";
import { outline, paintRowNumber } from "./felt.js";
import { cardsBox, centre, clamp, overlap, strip, visibleBox } from "./geometry.js";

export const TONES = {
  hint: "#ffb81f",
  good: "#4be08c",
  bad: "#ff5a52",
  target: "#6fd8ff",
  found: "#c59bff",
};

const LABEL_HEIGHT = 18;
/** The radius of the disc behind a row's number. */
const NUMBER_RADIUS = 8;

/**
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {Box} box
 * @param {string} colour
 * @param {boolean} [strong]
 */
export function glow(pen, layout, box, colour, strong) {
  outline(pen, layout, box, 1);
  pen.fillStyle = colour + (strong ? "55" : "22");
  // Tinting this way leaves the ink as dark as it was.
  pen.globalCompositeOperation = "multiply";
  pen.fill();
  pen.globalCompositeOperation = "source-over";
  for (const [style, width] of /** @type {const} */ ([
    [`${colour}44`, 7],
    [colour, 3],
  ])) {
    pen.strokeStyle = style;
    pen.lineWidth = layout.cardWidth < 50 ? width * 0.7 : width;
    pen.stroke();
  }
}

/**
 * The free card of a pile, or its slot.
 * @param {Layout} layout
 * @param {Piles} piles
 * @param {string} pile
 */
export const landing = (layout, piles, pile) =>
  cardsBox(layout, pile, piles[pile].length, piles[pile].length - 1);

/**
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {Piles} piles
 * @param {Highlight} highlight
 */
export function paintHighlight(pen, layout, piles, { card, pile, index, tone = "hint" }) {
  for (const [id, cards] of Object.entries(piles)) {
    if (pile && id !== pile) continue;
    if (!card && index === undefined) {
      glow(pen, layout, cardsBox(layout, id, cards.length), TONES[tone]);
      continue;
    }
    cards.forEach((other, at) => {
      const hidden = isFoundation(id) && at < cards.length - 1;
      if (hidden || (card ? other !== card : at !== index)) return;
      glow(pen, layout, visibleBox(layout, id, cards.length, at), TONES[tone], true);
    });
  }
}

/**
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {Piles} piles
 * @param {Arrow} arrow
 */
export function paintArrow(pen, layout, piles, arrow) {
  const { tail, tip } = endsOf(layout, piles, arrow);
  const span = Math.hypot(tip.x - tail.x, tip.y - tail.y);
  const half = Math.max(2.5, layout.cardWidth * 0.055);
  const neck = span - half * 5;
  pen.save();
  pen.translate(tail.x, tail.y);
  pen.rotate(Math.atan2(tip.y - tail.y, tip.x - tail.x));
  pen.beginPath();
  pen.arc(0, 0, half * 0.7, Math.PI / 2, -Math.PI / 2);
  for (const [x, y] of [
    [neck, -1],
    [neck, -2.8],
    [span, 0],
    [neck, 2.8],
    [neck, 1],
  ]) {
    pen.lineTo(x, y * half);
  }
  pen.closePath();
  pen.fillStyle = `${TONES[arrow.tone ?? "hint"]}ee`;
  pen.strokeStyle = "#2b2110cc";
  pen.lineWidth = 1.2;
  pen.lineJoin = "round";
  pen.fill();
  pen.stroke();
  pen.restore();
}

/**
 * @param {Layout} layout
 * @param {Piles} piles
 * @param {Transfer} move
 */
function endsOf(layout, piles, { from, to, count }) {
  const { length } = piles[from];
  // In the wings, an arrow between level piles would run through the rows' numbers, which are
  // level with the middles of the cards. So arrows meet the cards lower down.
  const lower = layout.shape === "wings" ? layout.cardHeight * 0.22 : 0;
  const [tail, tip] = [visibleBox(layout, from, length, length - count), landing(layout, piles, to)]
    .map(centre)
    .map(({ x, y }) => ({ x, y: y + lower }));
  return { tail, tip };
}

/**
 * Writes again, on a disc of cloth, each row's number that an arrow has crossed.
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {Piles} piles
 * @param {Arrow[]} arrows
 */
export function paintRowNumbersOver(pen, layout, piles, arrows) {
  const shafts = arrows.map((arrow) => endsOf(layout, piles, arrow));
  for (const [pile, { label }] of Object.entries(layout.places)) {
    if (!label || shafts.every((shaft) => distanceFrom(shaft, label) > NUMBER_RADIUS + 4)) continue;
    pen.beginPath();
    pen.arc(label.x, label.y, NUMBER_RADIUS, 0, 2 * Math.PI);
    pen.fillStyle = "#17523f";
    pen.fill();
    paintRowNumber(pen, layout, pile);
  }
}

/**
 * How far a point lies from the nearest part of an arrow's shaft.
 * @param {{tail: Point, tip: Point}} shaft
 * @param {Point} point
 */
function distanceFrom({ tail, tip }, point) {
  const [dx, dy] = [tip.x - tail.x, tip.y - tail.y];
  const [x, y] = [point.x - tail.x, point.y - tail.y];
  const along = clamp((x * dx + y * dy) / (dx * dx + dy * dy), 0, 1);
  return Math.hypot(x - along * dx, y - along * dy);
}

/**
 * Shows where the editor would put a card: round the pile's free card if it goes on top, and
 * otherwise by a bar at the edge of the card that it would slip under.
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {Piles} piles
 * @param {string} pile
 * @param {number} on The index of the card that it would lie on, or -1 for the pile's bottom.
 */
export function paintInsertion(pen, layout, piles, pile, on) {
  const { length } = piles[pile];
  if (!isRow(pile) || on === length - 1) {
    return glow(pen, layout, landing(layout, piles, pile), TONES.target);
  }
  const { dx, dy } = layout.places[pile];
  const { x, y, width, height } = cardsBox(layout, pile, length, on + 1, on + 1);
  const bar = dy
    ? { x: x - 4, y, width: width + 8, height: 0 }
    : { x: dx < 0 ? x + width : x, y: y - 4, width: 0, height: height + 8 };
  glow(pen, layout, bar, TONES.target);
}

/**
 * The corner of each card in sight that has its rank and suit.
 * @param {Layout} layout
 * @param {Printing} printing
 * @param {Piles} piles
 * @returns {Box[]}
 */
export function indexBoxes(layout, printing, piles) {
  const unit = layout.cardWidth / 100;
  return Object.entries(piles).flatMap(([pile, { length }]) =>
    [...Array(length).keys()].slice(isRow(pile) ? 0 : -1).map((index) => {
      const card = visibleBox(layout, pile, length, index);
      const showing = index < length - 1 ? strip(layout, length) : Infinity;
      const edge = unit * indexEdge(layout, printing, showing);
      if (!printing.sideways) return { ...card, height: edge };
      const x = layout.places[pile].dx < 0 ? card.x + card.width - edge : card.x;
      return { x, y: card.y, width: edge, height: unit * (printing.bold ? 70 : 50) };
    }),
  );
}

/**
 * Where an arrow's label goes: as near its middle as it can be without covering any of the boxes.
 * @param {Layout} layout
 * @param {Piles} piles
 * @param {Transfer} arrow
 * @param {number} width
 * @param {Box[]} taken
 * @returns {Box}
 */
export function placeLabel(layout, piles, arrow, width, taken) {
  const { tail, tip } = endsOf(layout, piles, arrow);
  const choices = [0, 0.5, -0.5, 1, -1, 1.5, -1.5].flatMap((aside) =>
    [0.5, 0.35, 0.65, 0.2, 0.8, 0, 1].map((along) => ({
      x: clamp(tail.x + (tip.x - tail.x) * along - width / 2, 0, layout.width - width),
      y: clamp(
        tail.y + (tip.y - tail.y) * along + (aside - 0.5) * LABEL_HEIGHT,
        0,
        layout.height - LABEL_HEIGHT,
      ),
      width,
      height: LABEL_HEIGHT,
    })),
  );
  const hidden = choices.map((box) => taken.reduce((sum, other) => sum + overlap(box, other), 0));
  return choices[hidden.indexOf(Math.min(...hidden))];
}

/**
 * Writes each arrow's label on it, clear of the cards' indices, the rows' numbers and other labels.
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {Piles} piles
 * @param {Arrow[]} arrows
 * @param {Printing} printing
 */
export function paintLabels(pen, layout, piles, arrows, printing) {
  if (!arrows.some(({ label }) => label)) return;
  pen.font = "700 12px system-ui,sans-serif";
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  const side = 2 * NUMBER_RADIUS;
  const numbers = Object.values(layout.places).flatMap(({ label }) =>
    label ? { x: label.x - side / 2, y: label.y - side / 2, width: side, height: side } : [],
  );
  const taken = [...numbers, ...indexBoxes(layout, printing, piles)];
  for (const arrow of arrows) {
    if (!arrow.label) continue;
    const width = Math.min(pen.measureText(arrow.label).width + 12, layout.width);
    const box = placeLabel(layout, piles, arrow, width, taken);
    taken.push(box);
    pen.beginPath();
    pen.roundRect(box.x, box.y, width, LABEL_HEIGHT, LABEL_HEIGHT / 2);
    pen.fillStyle = "#20262b";
    pen.strokeStyle = TONES[arrow.tone ?? "hint"];
    pen.lineWidth = 1.5;
    pen.fill();
    pen.stroke();
    pen.fillStyle = "#fff";
    pen.fillText(arrow.label, centre(box).x, centre(box).y + 0.5, width - 8);
  }
}

/**
 * Marks the move just played, quietly: the cards that moved are tinted, and so is the number of
 * the row that they left.
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {Piles} piles
 * @param {Transfer} move
 */
export function paintLastMove(pen, layout, piles, { from, to, count }) {
  const { length } = piles[to];
  pen.save();
  pen.fillStyle = "#ffe27a44";
  const { label } = layout.places[from];
  if (label) {
    pen.beginPath();
    pen.arc(label.x, label.y, NUMBER_RADIUS, 0, 2 * Math.PI);
    pen.fill();
  }
  outline(pen, layout, cardsBox(layout, to, length, length - count));
  pen.globalCompositeOperation = "multiply";
  pen.fill();
  pen.restore();
}
