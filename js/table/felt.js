/** @import { Box, Pen } from "../types.js" */
/** @import { Layout } from "./geometry.js" */
import { cornerRadius } from "../art/pack.js";
import { drawSuit } from "../art/symbols.js";
import { cardsBox, centre } from "./geometry.js";

/**
 * Starts a path round a box, with the corners of a card.
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {Box} box
 */
export function outline(pen, layout, { x, y, width, height }, grow = 0) {
  pen.beginPath();
  pen.roundRect(
    x - grow,
    y - grow,
    width + 2 * grow,
    height + 2 * grow,
    Math.max(1, cornerRadius(layout) + grow),
  );
}

/**
 * Paints the bare table: cloth, a slot for each pile, and the rows' numbers.
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {string[]} suits
 * @param {boolean} dark
 */
export function paintFelt(pen, layout, suits, dark) {
  const { width, height, cardWidth } = layout;
  const [x, y] = [width / 2, height * 0.4];
  const light = pen.createRadialGradient(x, y, 0, x, y, Math.hypot(x, height - y));
  light.addColorStop(0, dark ? "#1f4d40" : "#27795a");
  light.addColorStop(1, dark ? "#112c26" : "#17523f");
  pen.fillStyle = light;
  pen.fillRect(0, 0, width, height);
  pen.font = `600 ${cardWidth < 50 ? 11 : 13}px system-ui,sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.lineWidth = 1.5;
  for (const [pile, { label }] of Object.entries(layout.places)) {
    const slot = cardsBox(layout, pile, 0);
    outline(pen, layout, slot, -1);
    pen.fillStyle = "#0002";
    pen.fill();
    pen.strokeStyle = label ? "#fff3" : "#f0d89a77";
    pen.stroke();
    pen.fillStyle = label ? "#d9ece2" : "#fff4";
    if (label) pen.fillText(pile, label.x, label.y);
    else
      drawSuit(
        pen,
        suits[Number(pile.slice(1)) - 1],
        centre(slot).x,
        centre(slot).y,
        cardWidth / 2,
      );
  }
}
