/** @import { BoardView } from "../board.js" */
import { button, h, setText, show } from "../dom.js";
import { counted } from "../speech.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4];

/**
 * The controls for `board.watch`. Python keeps the time, so every view shows the same moves.
 * @param {BoardView} board
 */
export function mountWatch(board) {
  const paused = () => board.snapshot.watch?.paused;
  const toggle = () => board.send("watch_pause", { paused: !paused() });
  const stop = () => board.send("watch_stop");
  const play = button("Pause", toggle, { primary: true });
  const speed = h(
    "select",
    { "aria-label": "Speed", onchange: () => board.send("watch_speed", { speed: speed.value }) },
    ...SPEEDS.map((value) => h("option", { value }, `${value}×`)),
  );
  const step = button("Step", () => board.send("watch_step"), { repeats: true });
  const place = h("span.cw-muted");
  // In the status line, so that the cards keep their size and an open tab stays in view.
  const controls = h(
    "div.cw-row.cw-watch",
    { role: "group", "aria-label": "Watch" },
    place,
    play,
    step,
    speed,
    button("Stop", stop, { title: "Stop watching, and play on from here" }),
  );
  board.slots.status.append(controls);
  board.key("w", "Pause or resume what a cell is playing", toggle);
  board.onSnapshot(({ watch }) => {
    if (watch && controls.hidden) board.announce("A cell is playing. W pauses it.");
    show(controls, watch);
    if (!watch) return;
    setText(play, watch.paused ? "Play" : "Pause");
    speed.value = watch.speed;
    setText(place, watch.length ? `${counted(watch.length - watch.played, "move")} to go` : "");
  });
}
