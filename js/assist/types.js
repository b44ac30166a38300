/** @import { Mark, Overlay } from "../types.js" */

/**
 * @typedef {"winnable" | "unwinnable" | "unknown" | "thinking"} Verdict
 * @typedef {{step: number, text: string, overlay: Overlay}} Hint
 * @typedef {{title: string, moves: string[]}} Chapter
 */

/**
 * A move's mark, with its `label` for a list. A winning move soon has the `length` of the shortest
 * win known, and that in words as its `distance`. It is `unsettled` if more time could tell more.
 * @typedef {Mark & {label: string, length?: number | null, distance: string, unsettled: boolean}} Rating
 */

/**
 * @typedef {object} Review
 * @property {string} text
 * @property {string} why
 * @property {boolean} [won] Whether the game ended in a win.
 * @property {number} length The moves played.
 * @property {number} last_winnable A ply, or -1.
 * @property {number} first_lost A ply, or one past the end.
 * @property {number | null} losing_move
 * @property {string[]} saving
 * @property {number} undecided How many more moves might have kept the win.
 * @property {boolean} unsettled Whether more time could tell more.
 * @property {boolean} shorter_win Whether there is a win to watch that is shorter than the player's.
 * @property {[number, boolean][]} only_moves The number of each, and whether it was found.
 * @property {string} only_moves_text
 * @property {number} key_moves How much of the saving line is worth showing.
 * @property {number | null} saving_step How many of those moves are on show, if any are asked for.
 * @property {number} ply The one on show.
 * @property {Verdict} verdict
 * @property {string} coming The move that a step forward would show, in words.
 * @property {Overlay} overlay
 */

/**
 * What is known of the game's own position, whatever position is on show.
 * @typedef {object} GameVerdict
 * @property {boolean} live
 * @property {Verdict | null} now Null unless it is live or has been asked for.
 * @property {Verdict} start In a lost game, the verdict on the position that it started from.
 * @property {number} asked How often a hint or a solution has been asked for here in vain.
 */

/**
 * What the keys work on while a solution or a review is on show.
 * @typedef {object} LineControls
 * @property {import("./scrubber.js").Scrubber} scrubber
 * @property {import("./playback.js").Playback} [playback] If the line can play by itself.
 */

export {};
