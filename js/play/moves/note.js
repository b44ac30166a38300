/** @import { BoardView } from "../../board.js" */
import { focused, h, setText, show } from "../../dom.js";

const PAUSE_MS = 300;

/**
 * The box for a note. A note stays with the position on which it was begun, though a watch or a
 * cell may move the game on while it is typed. It is sent as it is typed, since the page may be
 * reloaded with the cursor still in the box.
 * @param {BoardView} board
 * @returns {HTMLElement}
 */
export function noteBox(board) {
  /** @type {{place: number, ply: number} | null} Where the note that is being written belongs. */
  let pinned = null;
  let edited = false;
  /** Whether the words in the box were refused, and wait for the player to place them with Enter. */
  let homeless = false;
  let timer = 0;

  const pin = () => {
    pinned ??= { place: board.snapshot.tree?.place ?? 0, ply: board.snapshot.ply };
  };
  const refresh = () => {
    show(element, !board.snapshot.previewing);
    if (!pinned && !homeless) box.value = board.snapshot.tree?.note ?? "";
    const elsewhere = pinned && pinned.place !== board.snapshot.tree?.place;
    show(caption, elsewhere);
    setText(
      caption,
      `This note goes ${pinned?.ply ? `after move ${pinned.ply}` : "at the start"}.`,
    );
  };
  /** Settles once Python has answered for the last words that were sent. */
  let sending = Promise.resolve();
  const send = () => {
    clearTimeout(timer);
    timer = 0;
    if (edited && !homeless) {
      edited = false;
      sending = board.send("note", { text: box.value, place: pinned?.place }).then(({ ok }) => {
        homeless = !ok;
      });
    }
    return sending;
  };
  const finish = async () => {
    await send();
    // The player may have come back to the box before the answer did.
    if (edited) return;
    pinned = null;
    if (focused(box) === box && board.snapshot.watch && !homeless) pin();
    refresh();
  };
  const box = h("textarea.cw-note", {
    rows: 1,
    maxlength: 10000,
    "aria-label": "Note on this position",
    placeholder: "Add a note to bookmark this",
    // During a watch, the position that the player means has gone by the time of the first key.
    onfocus: () => board.snapshot.watch && !homeless && pin(),
    oninput: () => {
      edited = true;
      if (!box.value) homeless = false;
      if (!homeless) pin();
      timer ||= window.setTimeout(send, PAUSE_MS);
    },
    onblur: finish,
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      // Saving the notebook, or reloading it, may be next.
      if (event.ctrlKey || event.metaKey || event.key === "F5") send();
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      if (homeless) {
        [homeless, edited, pinned] = [false, true, null];
        pin();
      }
      board.focus();
    },
  });
  const caption = h("small.cw-muted", { role: "status" });
  const element = h("div.cw-note-box", null, caption, box);
  board.onSnapshot(refresh);
  return element;
}
