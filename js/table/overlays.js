/** @import { Arrow, Box, Highlight, Mark, Pen, Piles } from "../types.js" */
/** @import { Layout } from "./geometry.js" */
import { isFoundation } from "../piles.js";
import { outline } from "./felt.js";
import { cardsBox, centre, visibleBox } from "./geometry.js";

export const TONES = {
  hint: "#ffb81f",
  good: "#4be08c",
  bad: "#ff5a52",
  target: "#6fd8ff",
  found: "#c59bff",
};

/** Each has its own sign as well as its own colour. */
const BADGES = {
  good: ["#0f7a3d", "M-3.5 0-1 3 3.5-3"],
  bad: ["#c22420", "M-3-3 3 3M3-3-3 3"],
  unknown: ["#565d6b", "M-2.3-2.3C-2-5.5 4.5-4 1.5-1Q0 0 0 1M0 4v.1"],
  thinking: ["#565d6b", "M-3.5 0h.1M0 0h.1M3.5 0h.1"],
};
const BADGE_HEIGHT = 16;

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
export function paintArrow(pen, layout, piles, { from, to, count, tone = "hint" }) {
  const { length } = piles[from];
  const tail = centre(visibleBox(layout, from, length, length - count));
  const tip = centre(landing(layout, piles, to));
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
  pen.fillStyle = `${TONES[tone]}ee`;
  pen.strokeStyle = "#2b2110cc";
  pen.lineWidth = 1.2;
  pen.lineJoin = "round";
  pen.fill();
  pen.stroke();
  pen.restore();
}

/**
 * Badges on each free card name its moves. While cards are held, their targets wear them instead.
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {Piles} piles
 * @param {Mark[]} marks
 * @param {{pile: string, count: number} | null} held
 */
export function paintMarks(pen, layout, piles, marks, held) {
  const shown = marks.filter(
    ({ from, count }) => !held || (from === held.pile && count === held.count),
  );
  pen.font = "700 11px system-ui,sans-serif";
  pen.textAlign = "left";
  pen.textBaseline = "middle";
  pen.lineCap = pen.lineJoin = "round";
  for (const pile of Object.keys(piles)) {
    const own = shown.filter(({ from, to }) => pile === (held ? to : from));
    const box = landing(layout, piles, pile);
    const across = own.length > 3 && layout.cardWidth > 64 ? 2 : 1;
    const pitch = BADGE_HEIGHT + 2;
    const depth = Math.ceil(own.length / across) * pitch;
    const top = Math.min(
      box.y + Math.max(box.height * 0.38, box.height - depth - 2),
      layout.height - depth,
    );
    own.forEach(({ to, count, mark }, index) => {
      const name = (isFoundation(to) ? "F" : to) + (count > 1 ? `×${count}` : "");
      const x = box.x + (box.width * ((index % across) + 0.5)) / across;
      paintBadge(pen, mark, held ? "" : name, x, top + Math.floor(index / across) * pitch);
    });
  }
}

/**
 * @param {Pen} pen
 * @param {Mark["mark"]} mark
 * @param {string} name
 * @param {number} x The middle.
 * @param {number} y The top.
 */
function paintBadge(pen, mark, name, x, y) {
  const [colour, sign] = BADGES[mark];
  const width = 18 + (name ? pen.measureText(name).width + 3 : 0);
  pen.save();
  pen.translate(x - width / 2 + 9, y + BADGE_HEIGHT / 2);
  pen.beginPath();
  pen.roundRect(-9, -BADGE_HEIGHT / 2, width, BADGE_HEIGHT, BADGE_HEIGHT / 2);
  pen.strokeStyle = "#fff";
  pen.fillStyle = colour;
  pen.lineWidth = 1.8;
  pen.stroke();
  pen.fill();
  pen.stroke(new Path2D(sign));
  pen.fillStyle = "#fff";
  pen.fillText(name, 6.5, 0.5);
  pen.restore();
}
