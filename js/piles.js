/** @import { Piles, Snapshot, Transfer } from "./types.js" */

/** @param {string} pile */
export const isFoundation = (pile) => pile[0] === "f";
/** @param {string} pile */
export const isCell = (pile) => pile[0] === "c";
/** @param {string} pile */
export const isRow = (pile) => !isFoundation(pile) && !isCell(pile);

/**
 * @param {Pick<Snapshot, "rows" | "foundations" | "cells">} snapshot
 * @returns {Piles}
 */
export function pilesOf({ rows, foundations, cells }) {
  return Object.fromEntries([
    ...rows.map((cards, index) => [`${index + 1}`, cards]),
    ...foundations.map((cards, index) => [`f${index + 1}`, cards]),
    ...cells.map((cards, index) => [`c${index + 1}`, cards]),
  ]);
}

/**
 * The piles once some cards have been carried across. No rule is checked.
 * @param {Piles} piles
 * @param {Transfer} transfer
 * @returns {Piles}
 */
export function carried(piles, { from, to, count }) {
  return {
    ...piles,
    [from]: piles[from].slice(0, -count),
    [to]: [...piles[to], ...piles[from].slice(-count)],
  };
}

/**
 * The piles after each step of a snapshot's trail, worked out backwards from its end.
 * @param {Pick<Snapshot, "rows" | "foundations" | "cells" | "trail">} snapshot
 */
export function stagesOf(snapshot) {
  const stages = [pilesOf(snapshot)];
  for (const [to, from, count] of snapshot.trail.steps.slice(1).reverse()) {
    stages.push(carried(stages[stages.length - 1], { from, to, count }));
  }
  return stages.reverse();
}

/**
 * @param {Piles} one
 * @param {Piles} other
 */
export const samePiles = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {Transfer} transfer */
export const moveText = ({ from, to, count }) => `${from}-${to}${count > 1 ? `x${count}` : ""}`;
