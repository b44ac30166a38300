/** @import { Mark, Overlay, Snapshot } from "./types.js" */
import { isCell, isFoundation, isRow, pilesOf } from "./piles.js";

/** @type {Record<string, string>} */
const RANKS = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
/** @type {Record<string, string>} */
const SUITS = { C: "clubs", S: "spades", H: "hearts", D: "diamonds" };
const MARKS = {
  good: "keeps the win",
  bad: "loses",
  unknown: "unknown",
  thinking: "not rated yet",
};

/** @param {string} card */
export const cardLabel = ([rank, suit]) =>
  (rank === "T" ? "10" : rank) + "♣♠♥♦"["CSHD".indexOf(suit)];

/** @param {string} card */
export const cardName = ([rank, suit]) => `${RANKS[rank] ?? rank} of ${SUITS[suit]}`;

/**
 * @param {string} pile
 * @param {Pick<Snapshot, "rowWord">} snapshot
 */
export const pileName = (pile, { rowWord }) =>
  isRow(pile)
    ? `${rowWord} ${pile}`
    : `${isCell(pile) ? "free cell" : "foundation"} ${pile.slice(1)}`;

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string[]} cards Cards that move together. */
export const runName = (cards) =>
  cardName(cards[0]) + (cards.length > 1 ? ` and ${counted(cards.length - 1, "more card")}` : "");

/**
 * A pile as a screen reader says it, with the free card first since that matters most.
 * @param {string} pile
 * @param {string[]} cards
 * @param {Pick<Snapshot, "rowWord" | "suits">} snapshot
 * @param {Mark[]} marks
 */
export function describePile(pile, cards, snapshot, marks) {
  const [free, ...covered] = cards.map(cardName).reverse();
  const contents = isFoundation(pile)
    ? `${SUITS[snapshot.suits[Number(pile.slice(1)) - 1]]}: ${free ?? "empty"}`
    : free && isRow(pile)
      ? `${counted(cards.length, "card")}: ${free}${covered.length ? `, on ${covered.join(", ")}` : ""}`
      : (free ?? "empty");
  const ratings = marks
    .filter((mark) => mark.from === pile)
    .map(
      ({ to, count, mark }) =>
        ` ${counted(count, "card")} to ${pileName(to, snapshot)}: ${MARKS[mark]}.`,
    );
  return `${pileName(pile, snapshot)}, ${contents}.${ratings.join("")}`;
}

/**
 * Arrows and highlights in words.
 * @param {Overlay} overlay
 * @param {Snapshot} snapshot
 */
export function describeOverlay({ arrows = [], highlights = [] }, snapshot) {
  const piles = pilesOf(snapshot);
  const moves = arrows.map(
    ({ from, to, count, label }) =>
      `Arrow: ${runName(piles[from].slice(-count))} from ${pileName(from, snapshot)} to ${pileName(to, snapshot)}${label ? `, ${label}` : ""}.`,
  );
  const lit = highlights.map(({ card, pile = "", index = -1 }) => {
    const named = card ?? piles[pile][index];
    return named ? cardName(named) : pileName(pile, snapshot);
  });
  return [...moves, ...(lit.length ? [`Highlighted: ${lit.join(", ")}.`] : [])].join(" ");
}

/**
 * What happened to the cards between two snapshots.
 * @param {Snapshot} before
 * @param {Snapshot} after
 */
export function describeChange(before, after) {
  if (after.epoch !== before.epoch) return `New game: ${after.title}.`;
  const { since, steps } = after.trail;
  if (since !== before.revision || !steps.length) {
    return after.previewing ? "" : `At move ${after.ply} of ${after.plies}.`;
  }
  const [from, to, count] = steps[steps.length - 1];
  const last = `${runName(pilesOf(after)[to].slice(-count))} from ${pileName(from, after)} to ${pileName(to, after)}.`;
  const undone = after.ply < before.ply ? "Undone: " : "";
  return undone + (steps.length > 1 ? `${steps.length} moves, ending with ${last}` : last);
}
