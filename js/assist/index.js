/** @import { BoardView } from "../board.js" */
import { mountAnalysis } from "./analysis.js";
import { mountHints } from "./hints.js";
import { assistOf, finishedReview } from "./parts.js";
import { mountReview } from "./review.js";
import { mountSolution } from "./solution.js";
import { mountVerdict } from "./verdict.js";

/**
 * Three buttons in the toolbar. Everything else opens on request, in the side panel.
 * @param {BoardView} board
 */
export function mountAssist(board) {
  mountHints(board);
  const solution = mountSolution(board);
  const review = mountReview(board);
  mountVerdict(board, mountAnalysis(board));

  const step = (/** @type {number} */ by) => () => {
    const assist = assistOf(board);
    if (assist.solution) solution.nudge(by);
    else if (finishedReview(assist)?.length) review.nudge(by);
  };
  board.key(",", "Previous move of the solution or review", step(-1));
  board.key(".", "Next move of the solution or review", step(1));
}
