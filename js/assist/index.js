/** @import { BoardView } from "../board.js" */
import { mountAnalysis } from "./analysis.js";
import { mountHints } from "./hints.js";
import { mountReview } from "./review.js";
import { mountSolution } from "./solution.js";
import { mountVerdict } from "./verdict.js";

/**
 * Three buttons in the toolbar. Everything else opens on request, in the side panel.
 * @param {BoardView} board
 */
export function mountAssist(board) {
  // A question is about one position, so asking it pauses a line or a watch that is playing.
  const pause = async () => {
    const { watch } = board.snapshot;
    controls()?.playback?.setPlaying(false);
    if (watch && !watch.paused) await board.send("watch_pause", { paused: true });
  };
  mountHints(board, pause);
  const solution = mountSolution(board, pause);
  const review = mountReview(board, pause, solution.open);
  mountVerdict(board, mountAnalysis(board, pause));

  const controls = () => solution.controls() ?? review();
  board.key("p", "Play or pause the solution or the saving line", () =>
    controls()?.playback?.toggle(),
  );
  board.key(",", "Previous move of the solution or review", () => controls()?.scrubber.nudge(-1));
  board.key(".", "Next move of the solution or review", () => controls()?.scrubber.nudge(1));
}
