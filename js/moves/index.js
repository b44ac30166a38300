/** @import { BoardView } from "../board.js" */
import { fillWhileShown } from "../controls/on-show.js";
import { focused, h, show } from "../dom.js";
import { cardLabel, cardName } from "../speech.js";

/**
 * @typedef {{ply: number, text: string, card: string, note: string, present: boolean}} TreeMove
 * @typedef {{line: number, depth: number, moves: TreeMove[]}} TreeRow
 * @typedef {{layout: number, note: string, rows: TreeRow[]}} Tree
 */

/** Deeper side lines are indented no further, since the panel is narrow. */
const DEEPEST = 4;
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/**
 * The Moves tab: every line that has been tried, with its notes.
 * @param {BoardView} board
 */
export function mountMoves(board) {
  /** @type {HTMLElement[]} */
  let moves = [];
  /** @type {HTMLElement[]} The moves that have a note. */
  let noted = [];
  /** The position that the note in the box is about. */
  let revision = 0;
  let typing = false;

  // One tab stop and the arrow keys, since a game has a hundred moves.
  const tree = h("div.cw-tree.cw-fill", {
    role: "group",
    "aria-label": "Lines",
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      const step = STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      const next = moves[moves.indexOf(/** @type {HTMLElement} */ (event.target)) + step];
      next?.focus();
      next?.click();
    },
  });
  const bookmarks = h("select.cw-bookmarks", {
    "aria-label": "Bookmarks",
    onchange: () => noted[bookmarks.selectedIndex - 1]?.click(),
  });
  const save = async () => {
    if (!typing) return;
    typing = false;
    const { ok } = await board.send("note", { text: note.value, revision });
    if (ok) return;
    // The words stay in the box, and Enter puts them on the position that is there now.
    typing = true;
    revision = board.snapshot.revision;
    note.focus();
  };
  const note = h("textarea.cw-note", {
    rows: 1,
    maxlength: 10000,
    "aria-label": "Note on this position",
    placeholder: "Add a note to bookmark this",
    oninput: () => {
      if (!typing) revision = board.snapshot.revision;
      typing = true;
    },
    onblur: save,
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      board.focus();
    },
  });
  const tab = board.panel.addTab("Moves", bookmarks, tree, note);
  board.key("t", "The moves, with side lines and notes", () => tab.show(!tree.offsetParent));
  board.onSnapshot(({ previewing }) => show(note, !previewing));
  show(bookmarks, false);

  const fill = (/** @type {Tree} */ { layout, rows, note: text }) => {
    const hadFocus = tree.contains(focused(tree));
    const labels = ["Go to a bookmark"];
    /** @type {HTMLElement | undefined} */
    let present;
    moves = [];
    noted = [];
    const drawRow = (/** @type {TreeRow} */ row) => {
      const element = h(row.depth ? "div.cw-side-line" : "div");
      element.style.marginLeft = `${Math.min(row.depth, DEEPEST) * 7}px`;
      row.moves.forEach((move, index) => {
        const { ply } = move;
        const item = moveButton(move, row.depth, () =>
          board.send("go_to", { layout, line: row.line, ply }),
        );
        if (index && ply > row.moves[index - 1].ply + 1) element.append(h("span", null, "…"));
        element.append(item);
        moves.push(item);
        if (move.present) present = item;
        if (!move.note) return;
        element.append(h("p", { onclick: () => item.click() }, move.note));
        noted.push(item);
        labels.push(`${ply}. ${move.note.slice(0, 60)}`);
      });
      return element;
    };
    tree.replaceChildren(...rows.map(drawRow));
    bookmarks.replaceChildren(...labels.map((label) => h("option", null, label)));
    bookmarks.selectedIndex = noted.indexOf(/** @type {HTMLElement} */ (present)) + 1;
    show(bookmarks, noted.length);
    if (!typing) note.value = text;
    if (!present) return;
    if (hadFocus) present.focus({ preventScroll: true });
    // scrollIntoView would scroll the notebook too.
    const { offsetTop } = present;
    const lowest = offsetTop - tree.clientHeight + 50;
    tree.scrollTop = Math.min(Math.max(tree.scrollTop, lowest), offsetTop - 4);
  };
  fillWhileShown(board, tab.element, "tree", (snapshot) => snapshot.tree?.version, fill);
}

/**
 * @param {TreeMove} move
 * @param {number} depth
 * @param {() => unknown} onclick
 * @returns {HTMLElement}
 */
function moveButton({ ply, text, card, present }, depth, onclick) {
  const label = `${depth ? "Side line, move" : "Move"} ${ply}: ${ply && cardName(card)}, ${text}`;
  return h(
    "button",
    {
      type: "button",
      tabindex: present ? 0 : -1,
      "aria-current": present ? "step" : null,
      "aria-label": ply ? label : null,
      onclick,
    },
    h("small", null, ply ? `${ply}` : ""),
    !!ply && h(/[HD]/.test(card[1]) ? "b.cw-bad" : "b", null, cardLabel(card)),
    text || "Start",
  );
}
