/** @import { Pack } from "../art/pack.js" */
/** @import { Sprite } from "./animation.js" */
/** @import { Pen, Point } from "../types.js" */
/** @import { Layout } from "./geometry.js" */

export const CELEBRATION_MS = 5200;

/** @param {number} value */
const smooth = (value) => {
  const time = Math.min(1, Math.max(0, value));
  return time * time * (3 - 2 * time);
};

/**
 * After a win the cards leave the foundations, wheel round the table in a ring, and go home.
 * @param {Layout} layout
 * @param {Point} home
 * @param {number} share The card's place in the ring, from 0 to 1.
 * @param {number} elapsed
 * @returns {Point & {turn: number}}
 */
function wheel({ width, height, cardWidth, cardHeight }, home, share, elapsed) {
  const time = elapsed / CELEBRATION_MS;
  const out =
    smooth((time - (1 - share) * 0.16) / 0.12) * smooth((0.84 + share * 0.16 - time) / 0.12);
  const angle = 2 * Math.PI * (share + time * 0.6);
  const down = (height - cardHeight) / 2 - 12;
  const across = Math.min(down * 1.7, (width - cardHeight) / 2 - 12);
  const x = (width - cardWidth) / 2 + across * Math.sin(angle);
  const y = (height - cardHeight) / 2 - down * Math.cos(angle);
  return {
    x: home.x + (x - home.x) * out,
    y: home.y + (y - home.y) * out,
    turn: (angle - (share > 0.5 ? 2 * Math.PI : 0)) * out,
  };
}

/**
 * @param {Pen} pen
 * @param {Pack} pack
 * @param {Sprite[]} sprites
 * @param {number} elapsed
 */
export function paintCelebration(pen, pack, sprites, elapsed) {
  const [x, y] = [pack.layout.cardWidth / 2, pack.layout.cardHeight / 2];
  sprites.forEach((sprite, index) => {
    const at = wheel(pack.layout, sprite, index / sprites.length, elapsed);
    pen.save();
    pen.translate(at.x + x, at.y + y);
    pen.rotate(at.turn);
    pack.draw(pen, { ...sprite, x: -x, y: -y });
    pen.restore();
  });
}
