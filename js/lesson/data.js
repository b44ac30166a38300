/** @import { Board, Overlay } from "../types.js" */

/**
 * The lesson's section of the snapshot. Python makes the markup, and escapes the teacher's HTML.
 * @typedef {object} LessonData
 * @property {string} title
 * @property {number} index
 * @property {[chapter: string, title: string, done: boolean][]} contents
 * @property {boolean} busy Whether a mark or a hint is on its way.
 * @property {boolean} unsaved Whether progress could not be kept in the user's folder.
 * @property {boolean} canCarryOn Whether the user's folder has earlier work on this lesson.
 * @property {string} saveError Why the last save failed, if it did.
 * @property {boolean} scored Whether the results bear a student's name, and so may be handed in.
 * @property {string} textHtml
 * @property {string | null} goalHtml
 * @property {string} progress How far the play has come, where the goal counts moves.
 * @property {number | null} points
 * @property {boolean} hasCards
 * @property {{code: string, toName: string | null} | null} handIn Where the answer is a player, the
 *   line that hands it in from a cell, and any variable that the notebook must first be given.
 * @property {{reply: string, html: string, chosen: boolean}[]} choices
 * @property {string | null} pack A reminder, where the high cards are left out.
 * @property {string | null} control How the step is answered, such as "choices" or "number".
 * @property {boolean} asks Whether it is a question.
 * @property {boolean} withheld Whether it is a question whose answer only the teacher has.
 * @property {string} given The answer that was last given to a question.
 * @property {string[]} hintsHtml
 * @property {boolean} canHint
 * @property {boolean} moreHints
 * @property {boolean} canRetry
 * @property {{outcome: "passed" | "failed" | "unknown" | "recorded", html: string} | null} feedback
 * @property {Overlay} overlay
 */

/**
 * @param {Board} board
 * @returns {LessonData}
 */
export const lessonOf = (board) => /** @type {LessonData} */ (board.snapshot.lesson);

/**
 * @param {LessonData} lesson
 * @param {number} index
 */
export const stepTitle = ({ contents }, index) => contents[index][1] || `Step ${index + 1}`;

export const UNSAVED = 'Progress is not being saved. To keep it, add .resume("progress.json").';

/** @type {WeakMap<Element, string>} */
const sources = new WeakMap();

/**
 * Leaves equal markup alone, so that a link keeps the focus. Says whether anything changed.
 * @param {Element} element
 * @param {string} html
 */
export function setHtml(element, html) {
  if ((sources.get(element) ?? "") === html) return false;
  sources.set(element, html);
  element.innerHTML = html;
  return true;
}

/**
 * Text to be read out, with cards by name: a screen reader would call ♥ "black heart suit".
 * @param {Node | null} node
 * @returns {string}
 */
export function spoken(node) {
  if (!(node instanceof Element)) return node?.textContent ?? "";
  return node.getAttribute("aria-label") ?? [...node.childNodes].map(spoken).join("");
}
