/** @import { Piles } from "../types.js" */
/** @import { Tree } from "./tree.js" */
/** @import { Viewer } from "./viewer.js" */
import { button, h, setText, show } from "../dom.js";
import { pilesOf } from "../piles.js";
import { TreeView } from "../play/moves/tree.js";
import { ReplayTable } from "../replay/table.js";
import { cardLabel, pileName } from "../speech.js";
import { inFigures } from "./growth.js";
import { MARK } from "./tree.js";

/** The cards at the chosen node, what is known of it, and the moves that lead there. */
export class Inspector {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    const { story } = viewer;
    this.viewer = viewer;
    this.start = pilesOf(story);
    /** The cards are sized for the longest row that has been shown, which is its `depth`. */
    this.setting = { ...story, depth: 1, endings: {} };
    this.table = new ReplayTable(this.setting, { number: 0, piles: this.start, move: null });
    /** @type {Tree | undefined} */
    this.tree = undefined;
    /** @type {number[]} The listed line. It is kept while the chosen node lies on it. */
    this.line = [];
    /** @type {Piles[]} The piles at each of its nodes. */
    this.stages = [];
    /** @type {TreeView} */
    this.moves = new TreeView((_, depth) => viewer.walk(() => this.line[depth]));
    this.moves.element.setAttribute("aria-label", "The moves that lead here");
    /** @type {HTMLElement} */
    this.heading = h("b");
    /** @type {HTMLElement} */
    this.words = h("p");
    /** @type {HTMLElement} */
    this.element = h(
      "div.cw-inspector",
      { role: "group", "aria-label": "This position", hidden: "" },
      this.table.element,
      h(
        "div.cw-about",
        null,
        h("div", { "aria-live": "polite" }, this.heading, this.words),
        button("Close", () => viewer.escape(), { icon: "m6 6 12 12M18 6 6 18", iconOnly: true }),
      ),
      this.moves.element,
    );
  }

  /**
   * @param {Tree} tree
   * @param {number} node
   */
  show(tree, node) {
    const depth = tree.depths[node];
    if (tree !== this.tree || this.line[depth] !== node) this.list(tree, node);
    show(this.element, true);
    const piles = this.stages[depth];
    const longest = Math.max(...this.viewer.story.rows.map((_, row) => piles[row + 1].length));
    this.setting.depth = Math.max(this.setting.depth, longest);
    const move = node ? tree.moveTo(node) : null;
    this.table.show({ number: node, piles, move }, undefined, false);
    const which = node ? `depth ${depth}, number ${inFigures(node)}` : "the start";
    setText(this.heading, `${tree.search.name}: ${which}`);
    setText(this.words, this.sentences(tree, node).filter(Boolean).join(" "));
    this.words.classList.toggle("cw-warn", (tree.marks[node] & MARK.relaxed) !== 0);
  }

  /** Lays the cards out for the panel's width, and scrolls the list to the chosen move. */
  fit() {
    const { table, tree, viewer } = this;
    if (!viewer.chosen || !tree) return;
    table.element.style.height = `${table.heightFor(table.element.offsetWidth, "least")}px`;
    table.fit();
    this.moves.mark(this.moves.items[tree.depths[viewer.chosen.node]]);
  }

  /**
   * Lists the moves to a node. From a node of the winning line, the list goes on to the win.
   * @param {Tree} tree
   * @param {number} node
   */
  list(tree, node) {
    this.tree = tree;
    this.line = tree.line[tree.depths[node]] === node ? tree.line : tree.path(node);
    this.stages = tree.pilesAlong(this.start, this.line);
    const moves = this.line.map((each, ply) => {
      if (!each) return { ply, text: "", card: "", note: "", present: false };
      const { to, count, text } = tree.moveTo(each);
      const [card] = this.stages[ply][to].slice(-count);
      const isSafe = tree.marks[each] & MARK.safe;
      const said = tree.marks[each] & MARK.swap ? "swap" : isSafe ? `${text} safe` : text;
      return { ply, text: said, card, note: "", present: false };
    });
    this.moves.draw([{ line: 0, depth: 0, moves }]);
  }

  /**
   * @param {Tree} tree
   * @param {number} node
   */
  sentences(tree, node) {
    if (!node) return [tree.search.reason];
    const mark = tree.marks[node];
    const ending = () => {
      if (node === tree.search.winner) return "The game is won.";
      if (mark & MARK.cut) return "Some moves from here are not drawn.";
      if (tree.lastChild[node]) return "";
      if (mark & MARK.stuck) return "No move is left.";
      if (mark & MARK.closed) return "All that follow have been seen, or count as one that has.";
      return mark & MARK.repeated ? "" : "The search did not go on from here.";
    };
    return [
      this.moveInWords(tree, node),
      mark & MARK.safe && "It is safe, so the solver tries nothing else.",
      (mark & (MARK.relaxed | MARK.swap)) === MARK.relaxed &&
        "This comes after a swap, so the real game may never reach it.",
      mark & MARK.repeated && "This position had been reached before.",
      ending(),
    ];
  }

  /**
   * @param {Tree} tree
   * @param {number} node
   */
  moveInWords(tree, node) {
    const { from, to, count } = tree.moveTo(node);
    const named = (/** @type {string} */ pile) => pileName(pile, this.viewer.story);
    const [before, after] = this.stages.slice(tree.depths[node] - 1);
    const cards = after[to].slice(-count).map(cardLabel).join(" ");
    if (!(tree.marks[node] & MARK.swap)) return `${cards} from ${named(from)} to ${named(to)}.`;
    const [holder] = tree.search.trades[node] ?? [];
    const pretence = holder
      ? `${cards} in ${named(holder)} trade places with ${cardLabel(before[from].slice(-1)[0])} in ${named(from)}, and go up`
      : `${cards} go from ${named(from)} to ${named(to)} as if they were of one suit`;
    return `Not a legal move. To leave nothing out, the proof lets ${pretence}.`;
  }
}
