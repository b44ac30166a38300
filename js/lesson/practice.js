/** @import { BoardView } from "../board.js" */
/** @import { Model } from "../types.js" */
import { button, show } from "../dom.js";

const PATIENCE_MS = 60000;

/**
 * The lesson made of the player's mistakes. It is a board of its own, which takes this one's
 * place, and whose snapshots and messages travel inside this one's.
 * @param {BoardView} board
 * @param {(model: Model) => {board: BoardView, remove: () => void}} mount
 */
export function mountPractice(board, mount) {
  /** @type {ReturnType<typeof mount> | null} */
  let lesson = null;
  /** @type {Record<string, ((...values: any[]) => void) | undefined>} */
  const listeners = {};
  const lessonSnapshot = () =>
    board.snapshot.mode.name === "practice" ? board.snapshot.mode.snapshot : null;
  /** @type {Model} */
  const model = {
    get: lessonSnapshot,
    set() {},
    save_changes() {},
    on: (event, listener) => {
      listeners[event] = listener;
    },
    off: (event) => delete listeners[event],
    send: async (message) => {
      const reply = await board.channel.ask("practice_message", { message }, PATIENCE_MS);
      listeners["msg:custom"]?.(reply?.result);
    },
  };

  board.onSnapshot(() => {
    const wanted = !!lessonSnapshot();
    if (wanted === !!lesson) return listeners["change:_snapshot"]?.();
    const hadFocus = (lesson?.board ?? board).root.matches(":focus-within");
    show(board.root, !wanted);
    lesson?.remove();
    lesson = wanted ? mount(model) : null;
    lesson?.board.toolbar.prepend(button("Back to my game", () => board.send("leave")));
    if (hadFocus) (lesson?.board ?? board).focus();
  });
  board.signal.addEventListener("abort", () => lesson?.remove());
}
