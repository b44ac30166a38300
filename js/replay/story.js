/** @import { Overlay, Piles, Snapshot, Transfer } from "../types.js" */
/** @import { TreeRow } from "../play/moves/tree.js" */
import { carried, pilesOf } from "../piles.js";

/**
 * What display/replay/data.py writes. Positions are numbered in reading order, from 0 for the
 * start, and `moves[n - 1]` leads to position n.
 * @typedef {object} Telling
 * @property {string} title Empty unless the author gave one.
 * @property {string} name The game and its deal number.
 * @property {string} summary
 * @property {boolean} [wholePage] Whether the replay has a page to itself.
 * @property {[number, number, number][]} runs The line, depth and length of each row of the tree.
 * @property {[number, string, string, number, string, string][]} moves The position before each,
 *   its source, target and count, its text, and the move in words.
 * @property {Record<number, string>} notes
 * @property {Record<number, Overlay>} overlays
 * @property {Record<number, "winnable" | "unwinnable" | "unknown">} verdicts
 * @property {Record<number, "won" | "stuck">} endings
 * @property {boolean} inParts Whether each note is the aim of the moves that follow it.
 * @property {number | null} losingMove
 * @property {string} why Why that move lost.
 * @property {number[]} savingMoves The start of the saving line, up to the move that matters.
 * @property {{name: string, text: string}} file The saved game.
 *
 * @typedef {"shape" | "rowWord" | "depth" | "suits" | "rows" | "foundations" | "cells"} TableField
 * @typedef {Telling & Pick<Snapshot, TableField>} Story
 */

/**
 * A position of the story.
 * @typedef {object} Place
 * @property {number} number
 * @property {number} line The first line that passes through it.
 * @property {number} ply
 * @property {Piles} piles
 * @property {(Transfer & {text: string, card: string, words: string}) | null} move What led here.
 * @property {Place | null} parent
 * @property {Place[]} children The first continues this place's own line.
 */

/**
 * Every position, by its number.
 * @param {Story} story
 * @returns {Place[]}
 */
export function placesOf(story) {
  const lines = story.runs.flatMap(([line, , length]) => Array(length).fill(line));
  /** @type {Place[]} */
  const places = [
    { number: 0, line: 0, ply: 0, piles: pilesOf(story), move: null, parent: null, children: [] },
  ];
  for (const [before, from, to, count, text, words] of story.moves) {
    const parent = places[before];
    const { length: number } = places;
    const card = parent.piles[from][parent.piles[from].length - count];
    const move = { from, to, count, text, card, words };
    const piles = carried(parent.piles, move);
    const ply = parent.ply + 1;
    places.push({ number, line: lines[number], ply, piles, move, parent, children: [] });
    parent.children.push(places[number]);
  }
  return places;
}

/**
 * The whole line through a place, from the start to its end, so that its index is the ply.
 * @param {Place} place
 */
export function lineThrough(place) {
  const line = [];
  for (let each = /** @type {Place | null} */ (place); each; each = each.parent) line.push(each);
  line.reverse();
  for (let [each] = place.children; each; [each] = each.children) line.push(each);
  return line;
}

/**
 * The places as the move tree draws them.
 * @param {Story} story
 * @param {Place[]} places
 * @returns {TreeRow[]}
 */
export function treeRows({ runs, notes }, places) {
  let end = 0;
  return runs.map(([line, depth, length]) => {
    end += length;
    const moves = places.slice(end - length, end).map(({ number, ply, move }) => ({
      ply,
      text: move?.text ?? "",
      card: move?.card ?? "",
      note: notes[number] ?? "",
      present: false,
    }));
    return { line, depth, moves };
  });
}
