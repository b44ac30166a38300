/** @import { Point } from "../types.js" */
/** @import { Plot } from "./plot.js" */
/** @import { Viewer } from "./viewer.js" */
import { clamp } from "../table/geometry.js";
import { MARGIN } from "./plot.js";

/** The most pixels that zooming gives to a unit of width, of which siblings are two apart. */
const WIDEST_UNIT = 22;
/** The same for the distance between two depths. */
const TALLEST_LEVEL = 52;

/** What part of the trees is on show. They zoom together, so that they keep to one scale. */
export class Camera {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.zoom = 1;
    /** The zoom beyond which nothing would grow. */
    this.closest = 1;
    /** The pixels from the start to the greatest depth, and where on a canvas the start lies. */
    this.tall = 1;
    this.top = MARGIN;
  }

  /** Works out every scale from the zoom and the canvases, and keeps each tree on its canvas. */
  settle() {
    const { plots, depth } = this.viewer;
    const perShare = Math.min(...plots.map((plot) => plot.room / plot.tree.search.share));
    const room = plots[0].height - 2 * MARGIN;
    const tallest = TALLEST_LEVEL / (1 - depth.part(depth.end - 1));
    const units = plots.map(({ tree }) => (perShare * tree.search.share) / Math.max(tree.span, 1));
    this.closest = Math.max(1, tallest / room, ...units.map((unit) => WIDEST_UNIT / unit));
    this.zoom = clamp(this.zoom, 1, this.closest);
    this.tall = Math.min(room * this.zoom, Math.max(tallest, Math.min(room, 2 * tallest)));
    // Moves are written under their nodes, so a zoomed tree may be pulled a little further up.
    const below = this.zoom > 1 ? 2 * MARGIN : 0;
    this.top = clamp(this.top, Math.min(MARGIN, MARGIN + room - this.tall - below), MARGIN);
    plots.forEach((plot, index) => {
      plot.unit = Math.min(units[index] * this.zoom, WIDEST_UNIT);
      const centre = (plot.width + plot.axis) / 2;
      const slack = Math.max(0, plot.unit * plot.tree.span - plot.room + below) / 2;
      plot.middle = clamp(plot.middle, centre - slack, centre + slack);
    });
  }

  /**
   * Zooms about a point of one plot, and about the like point of each other.
   * @param {number} factor
   * @param {Plot} at
   * @param {Point} point
   */
  zoomBy(factor, at, { x, y }) {
    const { plots } = this.viewer;
    const pins = plots.map((plot) => (x / at.width) * plot.width);
    const places = plots.map((plot, index) => (pins[index] - plot.middle) / plot.unit);
    const part = (y - this.top) / this.tall;
    this.zoom *= factor;
    this.settle();
    this.top = y - part * this.tall;
    plots.forEach((plot, index) => {
      plot.middle = pins[index] - places[index] * plot.unit;
    });
    this.pan(at, 0, 0);
  }

  /**
   * Moves one tree sideways, and all of them up or down.
   * @param {Plot} plot
   * @param {number} right
   * @param {number} down
   */
  pan(plot, right, down) {
    plot.middle += right;
    this.top += down;
    this.settle();
    this.viewer.repaint();
  }

  /**
   * Pans as little as brings a node well into view.
   * @param {Plot} plot
   * @param {number} node
   */
  reveal(plot, node) {
    const [x, y] = [plot.xOf(node), plot.yOf(plot.tree.depths[node])];
    this.pan(plot, clamp(x, 60, plot.width - 40) - x, clamp(y, 40, plot.height - 40) - y);
  }
}
