/** @import { Plot } from "./plot.js" */
import { MARK } from "./tree.js";

/** How many colours the order of a search is told in. Each is stroked at once, which is quick. */
export const SHADES = 32;
/** How a branch is drawn, in the order in which they are painted. */
const [FAINT, DASHED, FINE, BOLD] = [0, 1, 2, 3];
const FAINTNESS = 0.33;
const TURN = 2 * Math.PI;

/**
 * The colours that lie evenly along a gradient.
 * @param {string[]} stops Each is "#rrggbb".
 */
export function shadesOf(stops) {
  return Array.from({ length: SHADES }, (_, shade) => {
    const along = (shade / (SHADES - 1)) * (stops.length - 1);
    const index = Math.min(Math.floor(along), stops.length - 2);
    const channels = [1, 3, 5].map((at) => {
      const [from, to] = [index, index + 1].map((each) => +`0x${stops[each].slice(at, at + 2)}`);
      return Math.round(from + (to - from) * (along - index));
    });
    return `rgb(${channels})`;
  });
}

/**
 * Adds a branch, which leaves its parent downwards and comes to its child from above.
 * @param {Path2D} path
 * @param {number} fromX
 * @param {number} fromY
 * @param {number} x
 * @param {number} y
 */
function branch(path, fromX, fromY, x, y) {
  const middle = (fromY + y) / 2;
  path.moveTo(fromX, fromY);
  if (Math.abs(x - fromX) < 2 || y - fromY < 5) path.lineTo(x, y);
  else path.bezierCurveTo(fromX, middle, x, middle, x, y);
}

/**
 * @param {Path2D} path
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
function dot(path, x, y, radius) {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, TURN);
}

/** @type {typeof dot} A safe card. */
function diamond(path, x, y, radius) {
  const reach = radius * 1.25;
  path.moveTo(x, y - reach);
  path.lineTo(x + reach, y);
  path.lineTo(x, y + reach);
  path.lineTo(x - reach, y);
  path.closePath();
}

/** @type {typeof dot} A position with no move. */
function cross(path, x, y, radius) {
  for (const side of [-radius, radius]) {
    path.moveTo(x - side, y - radius);
    path.lineTo(x + side, y + radius);
  }
}

/**
 * Paints the branches that are in view. Of those that end in one pixel only the first is drawn, so
 * the work depends on the size of the canvas and hardly at all on that of the search.
 * @param {Plot} plot
 */
export function paintBranches(plot) {
  const { tree, pen, width, height, unit, middle, shades, viewer } = plot;
  const { parents, places, marks } = tree;
  const { grown } = viewer.growth;
  /** @type {Path2D[][]} Branches, solid nodes and the ends of a proof, by style and shade. */
  const [branches, dots, ends] = [[], [], []];
  const pathIn = (/** @type {Path2D[]} */ paths, /** @type {number} */ index) =>
    (paths[index] ??= new Path2D());
  /** @type {[number, number, number][]} */
  const labelled = [];
  for (let depth = 1; depth < tree.levels.length; depth++) {
    const [top, y] = [plot.yOf(depth - 1), plot.yOf(depth)];
    if (y < -10 || top > height) continue;
    const level = tree.levels[depth];
    const crowded = plot.radiusAt(depth);
    const lastPixel = [NaN, NaN, NaN, NaN];
    for (let index = 0; index < level.length; index++) {
      const node = level[index];
      if (node > grown) continue;
      const x = middle + unit * places[node];
      const fromX = middle + unit * places[parents[node]];
      if (Math.max(x, fromX) < -10) continue;
      if (Math.min(x, fromX) > width + 10) break;
      // The pixels to the nearer of its neighbours. A node that stands alone is drawn more boldly.
      const left = index ? places[node] - places[level[index - 1]] : Infinity;
      const right = index + 1 < level.length ? places[level[index + 1]] - places[node] : Infinity;
      const gap = unit * Math.min(left, right);
      const radius = crowded || (gap > 7 && y - top > 20 ? 2 : 0);
      const fresh = gap > 1.4 ? BOLD : FINE;
      const mark = marks[node];
      const style = mark & MARK.repeated ? FAINT : mark & MARK.relaxed ? DASHED : fresh;
      const pixel = Math.round(x * Math.min(plot.density, 2));
      if (pixel === lastPixel[style]) continue;
      lastPixel[style] = pixel;
      const key = style * SHADES + shades[node];
      branch(pathIn(branches, key), fromX, top, x, y);
      if (radius) {
        const shape = mark & MARK.stuck ? cross : mark & MARK.safe ? diamond : dot;
        const isEnd = mark & (MARK.stuck | MARK.closed) && radius > 2;
        shape(pathIn(isEnd ? ends : dots, key), x, y, isEnd ? radius - 0.5 : radius);
      }
      if (unit >= 15 && y - top >= 24) labelled.push([node, x, y + radius + 10]);
    }
  }
  // A line that is no wider than a pixel is drawn several times as fast as any other.
  const hair = 1 / plot.density;
  const bold = Math.min(1.6, Math.max(1, unit / 3));
  branches.forEach((path, key) => {
    const style = Math.floor(key / SHADES);
    pen.strokeStyle = style === DASHED ? plot.colours.muted : viewer.shades[key % SHADES];
    pen.globalAlpha = style === FAINT ? FAINTNESS : 1;
    pen.lineWidth = style === FINE || (style !== BOLD && unit < 2) ? hair : bold;
    pen.setLineDash(style === DASHED ? [2, 2.5] : []);
    pen.stroke(path);
  });
  pen.setLineDash([]);
  dots.forEach((path, key) => {
    pen.fillStyle = viewer.shades[key % SHADES];
    pen.globalAlpha = Math.floor(key / SHADES) === FAINT ? FAINTNESS : 1;
    pen.fill(path);
  });
  pen.globalAlpha = 1;
  pen.lineWidth = 1.5;
  pen.fillStyle = plot.colours.ground;
  ends.forEach((path, key) => {
    pen.strokeStyle = viewer.shades[key % SHADES];
    pen.fill(path);
    pen.stroke(path);
  });
  return labelled;
}

/**
 * Lights a line of nodes from the start.
 * @param {Plot} plot
 * @param {number[]} nodes
 * @param {string} colour
 * @param {number} thickness
 */
export function paintLine(plot, nodes, colour, thickness) {
  const { pen } = plot;
  const [path, dots] = [new Path2D(), new Path2D()];
  nodes.forEach((node, depth) => {
    const [x, y] = [plot.xOf(node), plot.yOf(depth)];
    if (depth) branch(path, plot.xOf(nodes[depth - 1]), plot.yOf(depth - 1), x, y);
    const radius = depth ? plot.radiusAt(depth) + 0.5 : Math.max(3.5, plot.radiusAt(1));
    (plot.tree.marks[node] & MARK.safe ? diamond : dot)(dots, x, y, radius);
  });
  pen.lineCap = "round";
  // A rim sets the line off from a crowd, but would hide the twigs of a thin tree.
  if (plot.unit < 0.2) {
    pen.strokeStyle = plot.colours.ground;
    pen.lineWidth = thickness + 2;
    pen.stroke(path);
  }
  pen.strokeStyle = pen.fillStyle = colour;
  pen.lineWidth = thickness;
  pen.stroke(path);
  pen.fill(dots);
  pen.lineCap = "butt";
}

/**
 * @param {Plot} plot
 * @param {number} node
 * @param {number} radius
 * @param {string} colour
 */
export function paintRing(plot, node, radius, colour) {
  const { pen, tree } = plot;
  const ring = new Path2D();
  dot(ring, plot.xOf(node), plot.yOf(tree.depths[node]), radius);
  pen.strokeStyle = plot.colours.ground;
  pen.lineWidth = 4;
  pen.stroke(ring);
  pen.strokeStyle = colour;
  pen.lineWidth = 2;
  pen.stroke(ring);
}

/**
 * Writes text with a rim of the ground's colour, so that it can be read over branches.
 * @param {Plot} plot
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {CanvasTextAlign} align
 */
export function paintText({ pen, colours }, text, x, y, align) {
  pen.font = "11px system-ui,sans-serif";
  pen.textAlign = align;
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  pen.lineWidth = 3;
  pen.strokeStyle = colours.ground;
  pen.fillStyle = colours.muted;
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}
