/** @import { Box, Pen } from "../types.js" */
/** @import { Layout } from "./geometry.js" */
import { cornerRadius } from "../art/pack.js";
import { drawSuit } from "../art/symbols.js";
import { isCell } from "../piles.js";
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
  pen.font = `600 ${cardWidth < 64 ? 11 : 13}px system-ui,sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.lineWidth = 1.5;
  paintTray(pen, layout, suits.length);
  for (const [pile, { label }] of Object.entries(layout.places)) {
    const slot = cardsBox(layout, pile, 0);
    outline(pen, layout, slot, -1);
    pen.fillStyle = "#0002";
    pen.fill();
    pen.strokeStyle = "#fff3";
    pen.stroke();
    const middle = centre(slot);
    pen.fillStyle = label ? "#d9ece2" : isCell(pile) ? "#d9ece2aa" : "#fff4";
    if (label) pen.fillText(pile, label.x, label.y);
    else if (isCell(pile)) {
      pen.fillText("free", middle.x, middle.y - 7, cardWidth - 4);
      pen.fillText("cell", middle.x, middle.y + 7, cardWidth - 4);
    } else drawSuit(pen, suits[Number(pile.slice(1)) - 1], middle.x, middle.y, cardWidth / 2);
  }
}

/**
 * The foundations lie in a tray, which tells them from rows of one card.
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {number} foundations
 */
function paintTray(pen, layout, foundations) {
  const { x, y } = layout.places.f1;
  const last = cardsBox(layout, `f${foundations}`, 0);
  const box = { x, y, width: last.x + last.width - x, height: last.y + last.height - y };
  outline(pen, layout, box, layout.cardWidth * 0.065);
  pen.fillStyle = "#0003";
  pen.fill();
  pen.strokeStyle = "#e6c878aa";
  pen.stroke();
}
