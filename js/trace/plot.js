/** @import { Pen, Point } from "../types.js" */
/** @import { Search } from "./tree.js" */
/** @import { Viewer } from "./viewer.js" */
import { h } from "../dom.js";
import { clamp } from "../table/geometry.js";
import { paintBranches, paintLine, paintRing, paintText, SHADES } from "./paint.js";
import { Tree } from "./tree.js";

/** The pixels that are kept clear round a tree, and those that the depths are written in. */
export const MARGIN = 12;
const AXIS = 26;

/** One search: its name and counts, over a canvas with its tree. */
export class Plot {
  /**
   * @param {Viewer} viewer
   * @param {Search} search
   */
  constructor(viewer, search) {
    this.viewer = viewer;
    this.tree = new Tree(search);
    this.shades = this.tree.marks.map((_, node) => viewer.order.part(node) * (SHADES - 0.01));
    /** @type {HTMLCanvasElement} */
    this.canvas = h("canvas", {
      tabindex: 0,
      role: "application",
      "aria-label": `The tree of ${search.name}. The arrow keys go to parent, child and sibling.`,
    });
    this.pen = /** @type {Pen} */ (this.canvas.getContext("2d"));
    this.width = this.height = this.density = 1;
    /** The pixels on the left in which depths are written. Only the first plot of a row has them. */
    this.axis = 0;
    /** The pixels for one unit of the tree's places, and where on the canvas its middle lies. */
    this.unit = this.middle = 0;
    this.colours = { ground: "", ink: "", muted: "", line: "" };
    /** @type {HTMLElement} */
    this.element = h(
      "div.cw-plot",
      { role: "group", "aria-label": search.name },
      h(
        "div.cw-plot-head",
        null,
        h(
          "div.cw-plot-name",
          null,
          h("b", null, search.name),
          h(search.winner < 0 ? "span.cw-warn" : "span.cw-good", null, search.outcome),
        ),
        h(
          "dl.cw-counts",
          null,
          ...search.counts.map(([label, count]) =>
            h("div", null, h("dt", null, label), h("dd", null, count)),
          ),
        ),
      ),
      h("div.cw-canvas", null, this.canvas),
    );
  }

  /** The width that the tree may take when all of it is on show. */
  get room() {
    return this.width - this.axis - 2 * MARGIN;
  }

  /** Reads the canvas's size and the theme's colours. */
  measure() {
    const { canvas, element } = this;
    const style = getComputedStyle(element);
    const [ground, ink, muted, line] = ["raised", "ink", "muted", "line"].map((name) =>
      style.getPropertyValue(`--cw-${name}`),
    );
    this.colours = { ground, ink, muted, line };
    this.axis = element.offsetLeft < AXIS ? AXIS : 0;
    this.density = window.devicePixelRatio || 1;
    this.width = canvas.offsetWidth;
    this.height = canvas.offsetHeight;
  }

  /** @param {number} node */
  xOf(node) {
    return this.middle + this.unit * this.tree.places[node];
  }

  /** @param {number} depth */
  yOf(depth) {
    const { camera } = this.viewer;
    return camera.top + camera.tall * this.viewer.depth.part(depth);
  }

  /**
   * The size of the dots at a depth. It is 0 where they would run together.
   * @param {number} depth
   */
  radiusAt(depth) {
    const radius = Math.min(4.5, this.unit * 0.75, (this.yOf(depth) - this.yOf(depth - 1)) / 3.2);
    return radius < 1.1 ? 0 : radius;
  }

  /**
   * The node on show that is nearest to a point of the canvas, if any is within reach.
   * @param {Point} point
   * @param {number} reach In pixels.
   */
  nodeAt({ x, y }, reach) {
    const { tree, unit, middle } = this;
    const { grown } = this.viewer.growth;
    let [nearest, least] = [/** @type {number | undefined} */ (undefined), reach];
    tree.levels.forEach((level, depth) => {
      const down = this.yOf(depth) - y;
      if (Math.abs(down) > reach) return;
      const [first, end] = [-1, 1].map((side) =>
        tree.indexAt(level, (x + side * reach - middle) / unit),
      );
      for (const node of level.slice(first, end)) {
        // The winning line is drawn over a crowd of others, and must be no harder to press.
        const distance = Math.hypot(this.xOf(node) - x, down) - (tree.line[depth] === node ? 3 : 0);
        if (node <= grown && distance < least) [nearest, least] = [node, distance];
      }
    });
    return nearest;
  }

  paint() {
    const { canvas, pen, tree, viewer, width, height, density } = this;
    if (!width || !height) return;
    canvas.width = Math.round(width * density);
    canvas.height = Math.round(height * density);
    pen.scale(density, density);
    pen.fillStyle = this.colours.ground;
    pen.fillRect(0, 0, width, height);
    const depths = viewer.depth
      .ticks(36 / viewer.camera.tall)
      .filter((depth) => clamp(this.yOf(depth), 5, height - 5) === this.yOf(depth));
    pen.fillStyle = this.colours.line;
    pen.globalAlpha = 0.45;
    for (const depth of depths)
      pen.fillRect(this.axis && AXIS + 4, Math.round(this.yOf(depth)), width, 1);
    pen.globalAlpha = 1;

    const labelled = paintBranches(this);
    const { winner } = tree.search;
    const hasWon = winner >= 0 && winner <= viewer.growth.grown;
    const lit = hasWon ? viewer.story.colours.line : viewer.shades[0];
    paintLine(this, hasWon ? tree.line : [0], lit, 2.2);
    if (hasWon) paintRing(this, winner, 5, lit);
    if (viewer.chosen?.plot === this) {
      paintLine(this, tree.path(viewer.chosen.node), this.colours.ink, 1.6);
      paintRing(this, viewer.chosen.node, 7, this.colours.ink);
    }
    for (const [node, x, y] of labelled) paintText(this, tree.moveTo(node).text, x, y, "center");
    if (!this.axis) return;
    for (const depth of depths) paintText(this, `${depth}`, AXIS, this.yOf(depth), "right");
  }
}
