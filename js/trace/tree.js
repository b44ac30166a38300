/** @import { Piles, Transfer } from "../types.js" */
import { carried } from "../piles.js";

/** The bits of a node's mark. model/search_tree.py says what each means. */
export const MARK = { repeated: 1, safe: 2, swap: 4, relaxed: 8, stuck: 16, closed: 32, cut: 64 };

/**
 * One search, as display/trace/page.py writes it. Node 0 is the start, and node n is the nth move
 * that was tried. `steps`, `parents` and `offsets` begin with node 1.
 * @typedef {object} Search
 * @property {string} name
 * @property {string} outcome
 * @property {string} reason
 * @property {string} note What must be read with the tree. It may be empty.
 * @property {string[]} remarks The fine print.
 * @property {[string, string][]} counts Each label and its number.
 * @property {number} share Its part of the width.
 * @property {[string, string, number, string, number][]} kinds A source, target, count, text and mark.
 * @property {number[]} steps The kind of each node.
 * @property {number[]} parents How much higher each node's parent is than that of the node before.
 * @property {number[]} offsets How far each node lies to the right of its parent.
 * @property {Record<number, [string, number]>} trades For a swap, the pile and the index of the card
 *   that first trades places with the one that is to move.
 * @property {number} winner It is -1 if there was no win.
 */

/** A search's nodes, in arrays that are quick to draw from. */
export class Tree {
  /** @param {Search} search */
  constructor(search) {
    const size = search.steps.length + 1;
    this.search = search;
    this.size = size;
    /** @type {Int32Array} */
    this.parents = new Int32Array(size);
    this.depths = new Int32Array(size);
    this.marks = new Uint8Array(size);
    /** How far each node lies from the middle of the tree. */
    this.places = new Float64Array(size);
    /** The most recent of each node's children, or 0. */
    this.lastChild = new Int32Array(size);
    /** @type {number[][]} The nodes of each depth, from left to right. */
    this.levels = [[0]];
    const { parents, depths, places, levels } = this;
    let [left, right] = [0, 0];
    for (let node = 1; node < size; node++) {
      const parent = parents[node - 1] + search.parents[node - 1];
      parents[node] = parent;
      depths[node] = depths[parent] + 1;
      places[node] = places[parent] + search.offsets[node - 1];
      this.marks[node] = search.kinds[search.steps[node - 1]][4];
      this.lastChild[parent] = node;
      levels[depths[node]] ??= [];
      levels[depths[node]].push(node);
      left = Math.min(left, places[node]);
      right = Math.max(right, places[node]);
    }
    for (let node = 0; node < size; node++) places[node] -= (left + right) / 2;
    for (const level of levels) level.sort((one, other) => places[one] - places[other]);
    this.span = right - left;
    this.line = search.winner < 0 ? [] : this.path(search.winner);
  }

  /**
   * The nodes from the start to this one, so that their index is their depth.
   * @param {number} node
   */
  path(node) {
    const nodes = [node];
    for (let each = node; each; each = this.parents[each]) nodes.push(this.parents[each]);
    return nodes.reverse();
  }

  /**
   * @param {number} node Any but the start.
   * @returns {Transfer & {text: string}}
   */
  moveTo(node) {
    const [from, to, count, text] = this.search.kinds[this.search.steps[node - 1]];
    return { from, to, count, text };
  }

  /**
   * The piles at each node of a path. Python has said what each move does, so no rule is needed.
   * @param {Piles} start
   * @param {number[]} path
   */
  pilesAlong(start, path) {
    const stages = [start];
    for (const node of path.slice(1)) {
      const move = this.moveTo(node);
      const piles = { ...stages[stages.length - 1] };
      if (node in this.search.trades) {
        const [holder, index] = this.search.trades[node];
        const [free, held] = [piles[move.from].slice(-1)[0], piles[holder][index]];
        piles[holder] = piles[holder].map((card, at) => (at === index ? free : card));
        piles[move.from] = [...piles[move.from].slice(0, -1), held];
      }
      stages.push(carried(piles, move));
    }
    return stages;
  }

  /**
   * The index in a level of its first node that lies at or beyond a place.
   * @param {number[]} level
   * @param {number} place
   */
  indexAt(level, place) {
    let [low, high] = [0, level.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.places[level[middle]] < place) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /**
   * The next node to one side at the same depth: a sibling, or after the last of those a cousin.
   * @param {number} node
   * @param {number} side -1 or 1.
   * @returns {number | undefined}
   */
  beside(node, side) {
    const level = this.levels[this.depths[node]];
    return level[this.indexAt(level, this.places[node]) + side];
  }
}
