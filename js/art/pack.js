/** @import { Options, Pen } from "../types.js" */
/** @import { Printing } from "./faces.js" */
/** @import { Layout } from "../table/geometry.js" */
import { WIDTH } from "../table/geometry.js";
import { drawFace, fullIndex } from "./faces.js";

/** Room round a card's picture for its shadow, in pixels. */
const BLEED = 4;

/** @param {Layout} layout */
export const cornerRadius = (layout) => layout.cardWidth * 0.07;

/**
 * @param {Layout} layout
 * @param {Pick<Options, "large_indices" | "four_colour">} options
 * @returns {Printing}
 */
export function printingFor({ shape, cardWidth, cardHeight }, options) {
  const sideways = shape === "wings";
  const height = (100 * cardHeight) / cardWidth;
  const bold = options.large_indices || cardWidth < (sideways ? 52 : 42);
  const plain = bold || (!sideways && (cardWidth < 58 || height < 132));
  const tiny = sideways && cardWidth < WIDTH.tiny;
  return { height, sideways, bold, plain, tiny, fourColour: options.four_colour };
}

/**
 * How much of a card its index takes, in the face's units. A crowded row gets a smaller index
 * rather than a hidden one.
 * @param {Layout} layout
 * @param {Printing} printing
 * @param {number} strip How many pixels of the card show.
 */
export const indexEdge = (layout, printing, strip) =>
  Math.min(fullIndex(printing), 2 * Math.floor((50 * strip) / layout.cardWidth));

/** Card pictures at one size, each drawn once and then only copied. */
export class Pack {
  /**
   * @param {Layout} layout
   * @param {Options} options
   * @param {number} density Device pixels to a CSS pixel.
   */
  constructor(layout, options, density) {
    this.layout = layout;
    this.density = density;
    this.printing = printingFor(layout, options);
    /** @type {Map<string, HTMLCanvasElement>} */
    this.pictures = new Map();
  }

  /**
   * @param {Pen} pen
   * @param {{card: string, x: number, y: number, strip: number, leftward: boolean}} sprite
   */
  draw(pen, { card, x, y, strip, leftward }) {
    const { density } = this;
    const edge = indexEdge(this.layout, this.printing, strip);
    const key = card + edge + leftward;
    const picture = this.pictures.get(key) ?? this.print(card, edge, leftward);
    this.pictures.set(key, picture);
    const bleed = Math.ceil(BLEED * density);
    // The copy is placed on whole device pixels, since between them it would be blurred.
    const [left, top] = [x, y].map((value) => (Math.round(value * density) - bleed) / density);
    pen.drawImage(picture, left, top, picture.width / density, picture.height / density);
  }

  /**
   * @param {string} card
   * @param {number} edge
   * @param {boolean} leftward
   */
  print(card, edge, leftward) {
    const { density, layout } = this;
    const bleed = Math.ceil(BLEED * density);
    const [width, height] = [layout.cardWidth, layout.cardHeight].map((size) =>
      Math.round(size * density),
    );
    const picture = document.createElement("canvas");
    picture.width = width + 2 * bleed;
    picture.height = height + 2 * bleed;
    const pen = /** @type {Pen} */ (picture.getContext("2d"));
    pen.translate(bleed, bleed);
    pen.roundRect(0, 0, width, height, cornerRadius(layout) * density);
    pen.shadowColor = "#0007";
    pen.shadowBlur = 3 * density;
    pen.strokeStyle = "#0003";
    pen.lineWidth = density;
    pen.stroke();
    pen.fillStyle = "#fffdf8";
    pen.fill();
    pen.shadowColor = "transparent";
    pen.scale(width / 100, width / 100);
    drawFace(pen, card, this.printing, edge, leftward);
    return picture;
  }
}
