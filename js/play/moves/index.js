/** @import { BoardView } from "../../board.js" */
/** @import { TreeRow } from "./tree.js" */
import { fillWhileShown } from "../../controls/on-show.js";
import { button, focused, h, show } from "../../dom.js";
import { noteBox } from "./note.js";
import { TreeView } from "./tree.js";

/** @typedef {{layout: number, rows: TreeRow[]}} Tree */

/**
 * @typedef {object} TreeSection
 * @property {number} version It changes when the answer to "tree" would.
 * @property {number} place The number under which to send a note on the game's position.
 * @property {string} note
 * @property {boolean} restorable Whether there are deleted lines to bring back.
 */

/**
 * The Moves tab: every line that has been tried, with its notes.
 * @param {BoardView} board
 */
export function mountMoves(board) {
  let layout = 0;
  const tree = new TreeView(
    (line, ply) => board.send("go_to", { layout, line, ply }),
    (line) => board.send("delete_lines", { layout, line }),
  );
  const noted = () => tree.items.filter(({ move }) => move.note);
  const bookmarks = h("select.cw-bookmarks", {
    "aria-label": "Bookmarks",
    onchange: () => noted()[bookmarks.selectedIndex - 1]?.element.click(),
  });
  const deleteAll = button("Delete all side lines", () => board.send("delete_lines", { layout }));
  const restore = button("Undo delete", () => board.send("restore_lines"));
  const tidying = h("div.cw-tidying", null, deleteAll, restore);
  const tab = board.panel.addTab("Moves", bookmarks, tree.element, tidying, noteBox(board));
  board.key("t", "The moves, with side lines and notes", () =>
    tab.show(!tree.element.offsetParent),
  );
  board.onSnapshot((snapshot) => {
    show(restore, snapshot.tree?.restorable);
  });
  show(bookmarks, false);
  show(deleteAll, false);

  const fill = (/** @type {Tree} */ answer) => {
    layout = answer.layout;
    tree.draw(answer.rows);
    const moves = noted().map(({ move }) => move);
    const labels = moves.map(({ ply, note }) => `${ply}. ${note.slice(0, 60)}`);
    bookmarks.replaceChildren(
      ...["Go to a bookmark", ...labels].map((label) => h("option", null, label)),
    );
    bookmarks.selectedIndex = moves.findIndex(({ present }) => present) + 1;
    show(bookmarks, moves.length);
    const several = answer.rows.some(({ line }) => line > 1);
    // A hidden button would let the focus fall out to the notebook and its shortcuts.
    if (!several && focused(deleteAll) === deleteAll) board.focus();
    show(deleteAll, several);
  };
  fillWhileShown(board, tab.element, "tree", (snapshot) => snapshot.tree?.version, fill);
}
