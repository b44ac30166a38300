/** @import { BoardView } from "../board.js" */
/** @import { Chapter, Solution } from "./types.js" */
import { button, enable, h, setText } from "../dom.js";
import { MoveList } from "./move-list.js";
import { onAssist, previewPage } from "./parts.js";
import { Scrubber } from "./scrubber.js";

/** The wait between moves, in ms. */
const SPEEDS = { Slow: 1600, Normal: 650, Fast: 180 };

/**
 * Python holds the line and the step. The clock is this view's, so it stops when the view goes.
 * @param {BoardView} board
 */
export function mountSolution(board) {
  /** @type {Solution | null} */
  let solution = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let playing = false;
  /** The revision at which this view asked for a solution, which it then plays unbidden. */
  let askedAt = -1;

  const setPlaying = (/** @type {boolean} */ on) => {
    playing = on;
    clearTimeout(timer);
    if (on) timer = setTimeout(tick, +speed.value);
    setText(/** @type {Node} */ (play.lastChild), on ? "Pause" : "Play");
    play.querySelector("path")?.setAttribute("d", on ? "M8 5v14M16 5v14" : "M7 5v14l12-7z");
    drawNext();
  };
  const drawNext = () =>
    board.draw("solution", solution?.next && !playing ? { arrows: [solution.next] } : null);
  const tick = async () => {
    // Whoever has picked up a card is taking over.
    const ok = solution && !board.hand.held && (await scrubber.seek(solution.step + 1));
    setPlaying(playing && !!ok && !!solution?.next);
  };
  const toggle = async () => {
    if (!solution) return;
    if (!solution.next) await scrubber.seek(0);
    setPlaying(!playing);
  };
  const solve = async () => {
    if (solution?.next && !playing) return setPlaying(true);
    if (solution) return board.send("close_preview");
    askedAt = board.snapshot.revision;
    return board.send("solve");
  };

  const scrubber = new Scrubber(
    "Place in the solution",
    (step) => board.send("solution_seek", { step }),
    () => setPlaying(false),
  );
  const list = new MoveList((step) => {
    setPlaying(false);
    scrubber.seek(step);
  });
  const play = button("Play", toggle, { icon: "M0 0", primary: true, title: "Play or pause (P)" });
  const speed = h(
    "select",
    { "aria-label": "Speed" },
    ...Object.entries(SPEEDS).map(([name, value]) => h("option", { value }, name)),
  );
  speed.value = SPEEDS.Normal;
  const place = h("span.cw-muted.cw-grow");
  const takeOver = button("Take over", () => board.send("take_over"), {
    title: "Add the moves so far to your game, and play on from here",
  });
  const page = previewPage(
    board,
    "Solution",
    "Back to my game",
    h("div.cw-row.cw-transport", null, play, scrubber.back, scrubber.forward, speed),
    scrubber.slider,
    h("div.cw-row", null, place, takeOver),
    list.element,
  );
  const solveButton = button("Solve", solve, {
    icon: "M5 21V4M5 4h13l-3 4.5 3 4.5H5",
    title: "Watch a win from here; your game is kept (S)",
    compact: true,
  });
  board.slots.tools.append(solveButton);
  board.key("s", "Solve from the position on show, or go back to your game", solve);
  board.key("p", "Play or pause the solution", toggle);
  board.signal.addEventListener("abort", () => clearTimeout(timer));
  setPlaying(false);

  const fetchLine = async () => {
    const { result } = await board.send("solution_line");
    if (!solution || result?.id !== solution.id) return;
    list.fill(/** @type {Chapter[]} */ (result.chapters));
    list.point(solution.step);
  };

  onAssist(board, (assist, { revision, status, previewing }) => {
    const opened = assist.solution?.id !== solution?.id;
    solution = assist.solution;
    page.show(solution);
    enable(solveButton, previewing || status !== "won");
    solveButton.setAttribute("aria-expanded", `${!!solution}`);
    if (opened) {
      list.fill([]);
      setPlaying(!!solution && revision === askedAt + 1);
    }
    drawNext();
    if (!solution) return;
    const { step, length } = solution;
    if (opened) {
      board.announce(`Found a win in ${length} moves. P plays or pauses it.`);
      fetchLine();
    }
    const words = step < length ? `Move ${step + 1} of ${length}` : `Won in ${length} moves`;
    setText(place, words);
    scrubber.update(step, length, `${words}. ${list.words(step)}`);
    list.point(step);
  });
  return scrubber;
}
