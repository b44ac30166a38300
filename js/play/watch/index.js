/** @import { BoardView } from "../../board.js" */
import { SILENCE } from "../../channel.js";
import { button, h, setText, show } from "../../dom.js";
import { counted } from "../../speech.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4];
/** A press that is answered within this many ms is not shown as waiting. */
const PROMPT_MS = 300;
const LONGEST_WAIT_MS = 24 * 3600 * 1000;

/**
 * The controls for `board.watch`. Python keeps the time, so every view shows the same moves.
 * @param {BoardView} board
 */
export function mountWatch(board) {
  /** @type {Set<HTMLElement>} The controls whose presses have not been answered. */
  const waiting = new Set();
  /**
   * A watch goes on while a cell runs, but most kernels take no message until the cell ends. So
   * a press waits for as long as that takes, outside the queue that gives up on a silent kernel.
   * @param {HTMLElement} control
   * @param {string} name
   * @param {string} command
   * @param {object} [values]
   */
  const press = async (control, name, command, values) => {
    waiting.add(control);
    const timer = setTimeout(() => {
      control.setAttribute("aria-busy", "true");
      board.status.showWait(`${name} is waiting: the kernel is busy with a cell, or gone.`);
    }, PROMPT_MS);
    const reply = await board.channel.ask(command, values, LONGEST_WAIT_MS);
    clearTimeout(timer);
    waiting.delete(control);
    control.removeAttribute("aria-busy");
    if (!waiting.size) board.status.showWait(reply ? "" : SILENCE);
    if (reply?.error) board.say(reply.error, "bad");
    board.channel.silent ||= !reply;
  };
  const toggle = () => {
    const paused = !board.snapshot.watch?.paused;
    if (board.snapshot.watch) press(play, paused ? "Pause" : "Play", "watch_pause", { paused });
  };
  /** @type {HTMLElement} */
  const play = button("Pause", toggle, { primary: true });
  /** @type {HTMLSelectElement} */
  const speed = h(
    "select",
    {
      "aria-label": "Speed",
      onchange: () => press(speed, "The new speed", "watch_speed", { speed: speed.value }),
    },
    ...SPEEDS.map((value) => h("option", { value }, `${value}×`)),
  );
  /** @type {HTMLElement} */
  const step = button("Step", () => press(step, "Step", "watch_step"), { repeats: true });
  /** @type {HTMLElement} */
  const stop = button("Stop", () => press(stop, "Stop", "watch_stop"), {
    title: "Stop watching, and play on from here",
  });
  const place = h("span.cw-muted");
  // In the status line, so that the cards keep their size and an open tab stays in view.
  const controls = h(
    "div.cw-row.cw-watch",
    { role: "group", "aria-label": "Watch" },
    place,
    play,
    step,
    speed,
    stop,
  );
  board.slots.status.append(controls);
  board.key("w", "Pause or resume what a cell is playing", toggle);
  // Each move of the watch would knock the card out of the hand of someone who wants to take over.
  const pause = () => board.snapshot.watch?.paused === false && !waiting.has(play) && toggle();
  board.stage.addEventListener("pointerdown", pause);
  board.stage.addEventListener("lift", pause);
  board.onSnapshot(({ watch }) => {
    if (watch && controls.hidden) board.announce("A cell is playing. W pauses it.");
    show(controls, watch);
    if (!watch) return;
    setText(play, watch.paused ? "Play" : "Pause");
    if (!waiting.has(speed)) speed.value = watch.speed;
    setText(place, watch.length ? `${counted(watch.length - watch.played, "move")} to go` : "");
  });
}
