/** @import { Printing } from "../art/faces.js" */
/** @import { Box, Mark, Pen, Piles } from "../types.js" */
/** @import { Layout } from "./geometry.js" */
import { clearArea } from "../art/faces.js";
import { indexEdge } from "../art/pack.js";
import { isFoundation, isRow } from "../piles.js";
import { outline } from "./felt.js";
import { centre, strip, visibleBox } from "./geometry.js";

/** From the best to the worst. Each has its own sign as well as its own colour. */
const LOOKS = {
  good: ["#0f7a3d", "M-3.5 0-1 3 3.5-3"],
  mixed: ["#9a5b00", "M-3-1.5h6M0-4.5v6M-3 4h6"],
  thinking: ["#565d6b", "M-3.5 0h.1M0 0h.1M3.5 0h.1"],
  unknown: ["#565d6b", "M-2.3-2.3C-2-5.5 4.5-4 1.5-1Q0 0 0 1M0 4v.1"],
  bad: ["#c22420", "M-3-3 3 3M3-3-3 3"],
};
const ORDER = Object.keys(LOOKS);
const SIZE = 16;
const SMALLEST = 9;
const NAMED_WIDTH = 33;

/**
 * A rating on a card. With no room for a sign, the card's strip is `tinted` instead.
 * @typedef {Box & {mark: keyof typeof LOOKS, name: string, tinted?: boolean}} Badge
 */

/**
 * Which of two marks is the better: by its kind, and then by how soon it wins.
 * @param {Mark & {length?: number | null}} one
 * @param {Mark & {length?: number | null}} other
 */
const compare = (one, other) =>
  ORDER.indexOf(one.mark) - ORDER.indexOf(other.mark) || (one.length ?? 0) - (other.length ?? 0);

/**
 * The marks that are worth showing, the best first. Taking back is nearly always possible and
 * seldom matters, so it is shown only where it is better than every other move.
 * @template {Mark} Marked
 * @param {Marked[]} marks
 */
export function notable(marks) {
  const forward = marks.filter(({ from }) => !isFoundation(from));
  const isBest = (/** @type {Mark} */ back) =>
    back.mark !== "thinking" &&
    forward.every((other) => other.mark !== "thinking" && compare(back, other) < 0);
  return marks.filter((each) => forward.includes(each) || isBest(each)).sort(compare);
}

/**
 * One sign for all of a card's moves. It is a plain tick or cross only if that is true of every
 * one, because the player may well choose the move that differs.
 * @param {Mark[]} marks The card's own, the best first.
 * @returns {Badge["mark"]}
 */
function summary(marks) {
  const kinds = new Set(marks.map(({ mark }) => mark));
  if (kinds.has("thinking")) return "thinking";
  return kinds.has("good") && kinds.size > 1 ? "mixed" : marks[0].mark;
}

/**
 * Each card that can move wears its ratings, clear of its index: a badge for each move, with the
 * target's name, or where those do not fit one badge for all its moves. While cards are held,
 * their targets wear the badges instead.
 * @param {Layout} layout
 * @param {Printing} printing
 * @param {Piles} piles
 * @param {Mark[]} marks
 * @param {{pile: string, count: number} | null} held
 * @returns {Badge[]}
 */
export function placeBadges(layout, printing, piles, marks, held) {
  /** @type {Map<string, Mark[]>} */
  const byCard = new Map();
  for (const mark of held ? marks : notable(marks)) {
    if (held && (mark.from !== held.pile || mark.count !== held.count)) continue;
    const key = held ? `${mark.to} 1` : `${mark.from} ${mark.count}`;
    byCard.set(key, [...(byCard.get(key) ?? []), mark]);
  }
  const unit = layout.cardWidth / 100;
  return [...byCard].flatMap(([key, own]) => {
    const [pile, count] = key.split(" ");
    const { length } = piles[pile];
    const covered = +count > 1;
    const card = visibleBox(layout, pile, length, length - +count);
    const edge = indexEdge(layout, printing, covered ? strip(layout, length) : Infinity);
    const area = clearArea(printing, edge, covered);
    const room = { width: area.width * unit, height: area.height * unit };
    const middle = centre({ ...room, x: card.x + area.x * unit, y: card.y + area.y * unit });
    const pitch = SIZE + 2;
    const named =
      !held && !covered && room.width >= NAMED_WIDTH && own.length * pitch <= room.height;
    const height = Math.min(SIZE, room.width - 1, room.height - 1);
    if (height < SMALLEST) return { ...card, mark: summary(own), name: "", tinted: true };
    const width = named ? NAMED_WIDTH : height;
    const shown = named ? own : [{ to: "", mark: summary(own) }];
    return shown.map(({ to, mark }, index) => ({
      x: middle.x - width / 2,
      y: middle.y - height / 2 + (index - (shown.length - 1) / 2) * pitch,
      width,
      height,
      mark,
      name: named ? (isRow(to) ? to : isFoundation(to) ? "up" : "cell") : "",
    }));
  });
}

/**
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {Badge[]} badges
 */
export function paintBadges(pen, layout, badges) {
  for (const badge of badges) {
    const { x, y, width, height, mark, name } = badge;
    const [colour, sign] = LOOKS[mark];
    pen.save();
    if (badge.tinted) {
      outline(pen, layout, badge);
      pen.globalCompositeOperation = "multiply";
      pen.fillStyle = `${colour}66`;
      pen.fill();
    } else {
      pen.beginPath();
      pen.roundRect(x, y, width, height, height / 2);
      pen.strokeStyle = "#fff";
      pen.fillStyle = colour;
      pen.lineWidth = 1.8;
      pen.lineCap = pen.lineJoin = "round";
      if (height === SIZE) pen.stroke();
      pen.fill();
      pen.translate(x + height / 2, y + height / 2);
      pen.scale(height / SIZE, height / SIZE);
      pen.stroke(new Path2D(sign));
      pen.font = `700 ${name.length > 2 ? 9.5 : 11}px system-ui,sans-serif`;
      pen.textAlign = "center";
      pen.textBaseline = "middle";
      pen.fillStyle = "#fff";
      pen.fillText(name, 14, 0.5, 17);
    }
    pen.restore();
  }
}
