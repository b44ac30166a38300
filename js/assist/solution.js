/** @import { BoardView } from "../board.js" */
/** @import { Chapter, LineControls } from "./types.js" */
import { button, enable, h, setText } from "../dom.js";
import { MoveList } from "./move-list.js";
import { Playback } from "./playback.js";

/** The wait between moves, in ms. */
const SPEEDS = { Slow: 1600, Normal: 650, Fast: 180 };

/**
 * The Solve button, and the page of the solution mode.
 * @param {BoardView} board
 * @param {() => Promise<unknown>} pause Stops whatever is moving the cards.
 * @returns {{controls: () => LineControls | null, open: (command: string) => unknown}} The
 *   solution's controls while it is on show, and what sends a command that opens one.
 */
export function mountSolution(board, pause) {
  const solution = () => (board.snapshot.mode.name === "solution" ? board.snapshot.mode : null);
  /** @type {number | undefined} */
  let shownId;
  /** Whether this view asked for the next solution, which it then starts to play by itself. */
  let asked = false;

  const speed = h(
    "select",
    { "aria-label": "Speed" },
    ...Object.entries(SPEEDS).map(([name, value]) => h("option", { value }, name)),
  );
  speed.value = SPEEDS.Normal;
  const playback = new Playback(
    board,
    "Place in the solution",
    (step) => board.send("solution_seek", { step }),
    () => +speed.value,
  );
  playback.button.classList.add("cw-primary");
  const { scrubber } = playback;
  const drawNext = () => {
    const next = solution()?.next;
    board.draw("solution", next && !playback.playing ? { arrows: [next] } : null);
  };
  playback.onToggle = drawNext;
  const list = new MoveList((step) => {
    playback.setPlaying(false);
    scrubber.seek(step);
  });
  const place = h("span.cw-muted.cw-grow");
  const takeOver = () => {
    playback.setPlaying(false);
    board.send("take_over");
  };
  board.panel.addModePage(
    "solution",
    "Solution",
    "Back to my game",
    h("div.cw-row.cw-transport", null, playback.button, scrubber.back, scrubber.forward, speed),
    scrubber.slider,
    h(
      "div.cw-row",
      null,
      place,
      button("Take over", takeOver, { title: "Keep the moves so far, and play on from here" }),
    ),
    list.element,
  );

  const open = async (/** @type {string} */ command) => {
    await pause();
    asked = true;
    board.send(command);
  };
  const solve = () => {
    if (solution()?.next && !playback.playing) return playback.setPlaying(true);
    if (solution()) return board.send("leave");
    return open("solve");
  };
  const solveButton = button("Solve", solve, {
    icon: "M5 21V4M5 4h13l-3 4.5 3 4.5H5",
    title: "Watch a win from here; your game is kept (S)",
    compact: true,
  });
  board.slots.tools.append(solveButton);
  board.key("s", "Solve from the position on show, or go back to your game", solve);

  const fetchLine = async () => {
    const { result } = await board.send("solution_line");
    const shown = solution();
    if (!shown || result?.id !== shown.id) return;
    list.fill(/** @type {Chapter[]} */ (result.chapters));
    list.point(shown.step);
  };

  board.onSnapshot(({ status }) => {
    const shown = solution();
    const opened = shown?.id !== shownId;
    shownId = shown?.id;
    enable(solveButton, shown || status !== "won");
    solveButton.setAttribute("aria-expanded", `${!!shown}`);
    if (opened) {
      list.fill([]);
      playback.setPlaying(!!shown && asked);
      asked = false;
    }
    drawNext();
    if (!shown) return;
    const { step, length } = shown;
    if (opened) {
      board.announce(`Found a win in ${length} moves. P plays or pauses it.`);
      fetchLine();
    }
    const words = step < length ? `Move ${step + 1} of ${length}` : `Won in ${length} moves`;
    setText(place, words);
    scrubber.update(step, length, `${words}. ${list.words(step)}`);
    list.point(step);
  });
  return { controls: () => solution() && { scrubber, playback }, open };
}
