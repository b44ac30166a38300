/** @import { Pack } from "../art/pack.js" */
/** @import { Box, Pen } from "../types.js" */
/** @import { Sprite } from "./animation.js" */
/** @import { Layout } from "./geometry.js" */
import { outline } from "./felt.js";

/** How far, in pixels, the shadow of dragged cards reaches. */
const SHADOW = 15;

/**
 * @param {Layout} layout
 * @param {Sprite[]} sprites Cards that are dragged together.
 * @returns {Box}
 */
export function boxRound(layout, sprites) {
  const [first, last] = [sprites[0], sprites[sprites.length - 1]];
  return {
    x: Math.min(first.x, last.x),
    y: first.y,
    width: layout.cardWidth + Math.abs(last.x - first.x),
    height: layout.cardHeight + last.y - first.y,
  };
}

/**
 * Confines painting to one rectangle round the boxes and their shadows. It ends on whole device
 * pixels, or its edge would leave a seam.
 * @param {Pen} pen
 * @param {Box[]} boxes
 * @param {number} density
 */
export function clipTo(pen, boxes, density) {
  const [left, top, right, bottom] = [
    Math.min(...boxes.map((box) => box.x)) - SHADOW,
    Math.min(...boxes.map((box) => box.y)) - SHADOW,
    Math.max(...boxes.map((box) => box.x + box.width)) + SHADOW,
    Math.max(...boxes.map((box) => box.y + box.height)) + SHADOW,
  ].map((edge) => Math.round(edge * density) / density);
  pen.beginPath();
  pen.rect(left, top, right - left, bottom - top);
  pen.clip();
}

/**
 * @param {Pen} pen
 * @param {Pack} pack
 * @param {Sprite[]} sprites
 */
export function paintCarried(pen, pack, sprites) {
  const box = boxRound(pack.layout, sprites);
  // A few faint layers look like a blur and cost far less.
  pen.fillStyle = "#0000000c";
  for (const grow of [0, 1.5, 3, 4.5, 6, 7.5]) {
    outline(pen, pack.layout, { ...box, y: box.y + 5 }, grow);
    pen.fill();
  }
  for (const sprite of sprites) pack.draw(pen, sprite);
}
