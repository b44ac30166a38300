/** @import { Room } from "../replay/element.js" */
/** @import { TableField } from "../replay/story.js" */
/** @import { Snapshot } from "../types.js" */
/** @import { Search, Tree } from "./tree.js" */
import { button, enable, focused, h, show } from "../dom.js";
import { clamp } from "../table/geometry.js";
import { Camera } from "./camera.js";
import { listenToPointers } from "./gestures.js";
import { Growth } from "./growth.js";
import { Inspector } from "./inspector.js";
import { shadesOf } from "./paint.js";
import { Plot } from "./plot.js";
import { Scale } from "./scale.js";
import { MARK } from "./tree.js";

/**
 * What display/trace/page.py writes.
 * @typedef {object} Telling
 * @property {string} title
 * @property {boolean} wholePage
 * @property {Search[]} searches
 * @property {{order: string[], line: string}} colours
 * @property {[number, number]} orderScale
 * @property {[number, number]} depthScale
 *
 * @typedef {Telling & Pick<Snapshot, TableField>} Story
 */

/** The width that a search's name and counts need. */
const NARROWEST_PLOT = 168;
/** At a smaller scale than this, the nodes' shapes cannot be made out and need no key. */
const SHAPES_UNIT = 2.7;

/** Searches side by side, the slider that grows them, and the cards at a chosen node. */
export class Viewer {
  /** @param {Story} story */
  constructor(story) {
    this.story = story;
    this.order = new Scale(story.orderScale);
    this.depth = new Scale(story.depthScale);
    this.shades = shadesOf(story.colours.order);
    /** @type {{plot: Plot, node: number} | null} */
    this.chosen = null;
    this.painting = 0;
    /** @type {Room | undefined} */
    this.room = undefined;
    /** @type {Camera} */
    this.camera = new Camera(this);
    /** @type {Plot[]} */
    this.plots = story.searches.map((search) => new Plot(this, search));
    this.plots.forEach(listenToPointers);
    /** @type {Growth} */
    this.growth = new Growth(this);
    /** @type {Inspector} */
    this.inspector = new Inspector(this);
    this.table = this.inspector.table;

    /** @type {(name: string, icon: string, factor: number) => HTMLElement} */
    const zoomer = (name, icon, factor) =>
      button(name, () => this.zoomBy(factor), { icon, iconOnly: true, repeats: true });
    this.zoomers = [
      zoomer("Zoom in", "M5 12h14M12 5v14", 2),
      zoomer("Zoom out", "M5 12h14", 0.5),
      zoomer("Show it all", "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5", 0),
    ];
    /** @type {HTMLElement} */
    this.grid = h("div.cw-plots", null, ...this.plots.map(({ element }) => element));
    /** @type {HTMLElement} */
    this.frame = h(
      "div.cw-frame.cw-trace",
      null,
      h(
        "div.cw-toolbar",
        null,
        h(story.wholePage ? "h1.cw-title" : "span.cw-title", null, story.title),
        this.legend(),
        h("div.cw-zoom", null, ...this.zoomers),
      ),
      this.grid,
      this.inspector.element,
      this.growth.element,
      this.notes(),
    );
    /** @type {HTMLElement} */
    this.root = h(
      "div.cw",
      { tabindex: -1, role: "group", "aria-label": `Trace: ${story.title}` },
      this.frame,
    );
    this.root.style.setProperty("--cw-win", story.colours.line);
    /** @type {Record<string, () => void>} */
    this.keys = {
      ArrowUp: () => this.walk((tree, node) => tree.parents[node]),
      ArrowDown: () => this.walk((tree, node) => this.childOf(tree, node)),
      ArrowLeft: () => this.walk((tree, node) => tree.beside(node, -1)),
      ArrowRight: () => this.walk((tree, node) => tree.beside(node, 1)),
      Home: () => this.choose(this.present, 0),
      End: () => this.choose(this.present, this.present.tree.line.at(-1)),
      " ": () => this.growth.toggle(),
      "+": () => this.zoomBy(2),
      "=": () => this.zoomBy(2),
      "-": () => this.zoomBy(0.5),
      0: () => this.zoomBy(0),
    };
  }

  /** The plot that the keys act on. */
  get present() {
    const active = focused(this.root);
    return this.plots.find(({ canvas }) => canvas === active) ?? this.chosen?.plot ?? this.plots[0];
  }

  legend() {
    const has = (/** @type {number} */ bit) =>
      this.story.searches.some(({ kinds }) => kinds.some(([, , , , mark]) => mark & bit));
    const hasWin = this.plots.some(({ tree }) => tree.line.length);
    return h(
      "div.cw-legend",
      null,
      h("span", null, "↓ depth"),
      hasWin && h("span.cw-key-win", null, "winning line"),
      has(MARK.repeated) && h("span.cw-key-repeat", null, "repeat"),
      has(MARK.safe) && h("span.cw-shape", null, "◆ safe card"),
      has(MARK.stuck) && h("span.cw-shape", null, "✕ no move"),
      has(MARK.closed) && h("span.cw-shape", null, "○ all seen"),
      has(MARK.relaxed) && h("span.cw-key-swap", null, "swap (not legal)"),
      h("span", null, "Press any node"),
    );
  }

  /** How each search ended, where its heading does not say it all. The fine print is folded. */
  notes() {
    const { searches } = this.story;
    const notes = searches.flatMap(({ name, note, remarks }) => {
      const lead = [searches.length > 1 && h("b", null, `${name}: `), note];
      if (!remarks.length) return note ? [h("p", null, ...lead)] : [];
      const summary = h("summary", null, ...lead);
      return [h("details", { ontoggle: () => this.refit() }, summary, remarks.join(" "))];
    });
    return h("div.cw-notes", null, ...notes);
  }

  start() {
    this.growth.seek(this.order.end);
  }

  /** @param {Room} room */
  fit(room) {
    this.room = room;
    this.refit();
  }

  refit() {
    const { root, grid, plots, story, camera, room } = this;
    if (!room) return;
    // The notes are as tall as they need to be, and the trees have the rest of the room.
    const others = root.offsetHeight - grid.offsetHeight;
    const tallest = story.wholePage ? 1000 : clamp(room.width * 0.5, 420, 640);
    const across = Math.max(1, Math.floor((room.width + 24) / NARROWEST_PLOT));
    const rows = Math.ceil(plots.length / across);
    // Beside the cards the counts are hidden, and the plot that is being explored gets the room.
    const widths = plots.map((plot) => {
      const even = (grid.offsetWidth * (this.chosen ? 0.6 : 1)) / plots.length;
      const isExplored = plot === this.chosen?.plot;
      const least = isExplored ? grid.offsetWidth * 0.4 : Math.min(even, NARROWEST_PLOT);
      return `minmax(${Math.floor(least)}px,${plot.tree.search.share}fr)`;
    });
    grid.style.gridTemplateColumns =
      rows > 1 ? `repeat(${Math.ceil(plots.length / rows)},minmax(0,1fr))` : widths.join(" ");
    const height = room.narrow
      ? 320
      : clamp(room.height - others - (story.wholePage ? 0 : 14), 280, tallest);
    grid.style.height = `${Math.max(height, rows * 250)}px`;
    this.inspector.fit();
    this.growth.fit();
    for (const plot of plots) plot.measure();
    camera.settle();
    this.paint();
  }

  /**
   * Shows a node's cards, and grows the trees as far as that node.
   * @param {Plot} plot
   * @param {number | undefined} node Nothing happens if there is none.
   */
  choose(plot, node) {
    if (node === undefined) return;
    const { setting } = this.inspector;
    const [wasExplored, longest] = [this.chosen?.plot === plot, setting.depth];
    this.chosen = { plot, node };
    this.frame.classList.add("cw-open");
    this.inspector.show(plot.tree, node);
    if (wasExplored && longest === setting.depth) this.inspector.fit();
    else this.refit();
    this.growth.seek(Math.max(this.growth.grown, node));
    this.camera.reveal(plot, node);
  }

  /**
   * Goes from the chosen node to another. If none of this plot's is chosen, it goes to the start.
   * @param {(tree: Tree, node: number) => number | undefined} next
   */
  walk(next) {
    const { present, chosen } = this;
    this.choose(present, chosen?.plot === present ? next(present.tree, chosen.node) : 0);
  }

  /**
   * The child on the listed line, so that Down undoes Up, or else the first child.
   * @param {Tree} tree
   * @param {number} node
   */
  childOf(tree, node) {
    if (!tree.lastChild[node]) return undefined;
    const depth = tree.depths[node] + 1;
    const isChild = (/** @type {number} */ each) => tree.parents[each] === node;
    return this.inspector.line[depth] ?? tree.levels[depth].find(isChild);
  }

  /**
   * Zooms about the chosen node, or else about the middle.
   * @param {number} factor
   */
  zoomBy(factor) {
    const { plot, node } = this.chosen ?? { plot: this.plots[0], node: undefined };
    const point =
      node === undefined
        ? { x: plot.width / 2, y: plot.height / 2 }
        : { x: plot.xOf(node), y: plot.yOf(plot.tree.depths[node]) };
    this.camera.zoomBy(factor, plot, point);
  }

  escape() {
    if (!this.chosen) return false;
    this.chosen.plot.canvas.focus({ preventScroll: true });
    this.chosen = null;
    this.frame.classList.remove("cw-open");
    show(this.inspector.element, false);
    this.refit();
    return true;
  }

  repaint() {
    this.painting ||= requestAnimationFrame(() => this.paint());
  }

  paint() {
    const { zoom, closest } = this.camera;
    cancelAnimationFrame(this.painting);
    this.painting = 0;
    for (const plot of this.plots) plot.paint();
    this.frame.classList.toggle("cw-zoomed", zoom > 1);
    const hasShapes = this.plots.some((plot) => plot.unit > SHAPES_UNIT);
    this.frame.classList.toggle("cw-shapes", hasShapes);
    this.zoomers.forEach((zoomer, index) => {
      enable(zoomer, index ? zoom > 1 : zoom < closest);
    });
  }

  dispose() {
    cancelAnimationFrame(this.growth.frame);
    cancelAnimationFrame(this.painting);
    this.table.renderer.dispose();
  }
}
