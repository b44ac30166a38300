/** @import { Mark, MoveData, Overlay } from "../types.js" */

/**
 * @typedef {"winnable" | "unwinnable" | "unknown" | "thinking"} Verdict
 * @typedef {{step: number, text: string, overlay: Overlay}} Hint
 * @typedef {{id: number, step: number, length: number, next: MoveData | null}} Solution
 * @typedef {{title: string, moves: string[]}} Chapter
 */

/**
 * @typedef {object} Review
 * @property {string} text
 * @property {string} why
 * @property {number} length The moves played.
 * @property {number} last_winnable A ply, or -1.
 * @property {number} first_lost A ply, or one past the end.
 * @property {number | null} losing_move
 * @property {string[]} saving
 * @property {number} undecided How many more moves might have kept the win.
 * @property {boolean} unsettled Whether more time could tell more.
 * @property {[number, boolean][]} only_moves The number of each, and whether it was found.
 * @property {string} only_moves_text
 * @property {number} key_moves How much of the saving line is worth showing.
 * @property {number | null} saving_step How many of those moves are on show, if any are asked for.
 * @property {number} ply The one on show.
 * @property {Verdict} verdict
 * @property {string} played The move that was played from there, in words.
 * @property {Overlay} overlay
 */

/**
 * The analysis' section of the snapshot. What is null is not on show.
 * @typedef {object} Assist
 * @property {boolean} live
 * @property {boolean} compiling
 * @property {number} longer The seconds that thinking longer may take.
 * @property {Verdict | null} verdict
 * @property {Hint | null} hint
 * @property {Mark[] | null} ratings
 * @property {Solution | null} solution
 * @property {Review | {thinking: true} | null} review
 */

export {};
