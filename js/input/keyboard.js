/** @import { BoardView } from "../board.js" */
import { focused } from "../dom.js";
import { revealBoard } from "../page.js";
import { neighbour } from "../table/geometry.js";

/** JupyterLab ignores its shortcuts in an element that has this. */
const SUPPRESS = "data-lm-suppress-shortcuts";
const ROW_KEYS = "1234567890-=";
const TEXT_BOX = "textarea,input:not([type=checkbox],[type=range],[type=radio])";
const ABOUT_TO_LEAVE = "Press Escape again to leave the board.";
const LEFT = "Keys now go to the notebook. Press Tab, or click the table, to play on.";

/** @type {Record<string, {x: number, y: number}>} */
const ARROWS = {
  arrowleft: { x: -1, y: 0 },
  arrowright: { x: 1, y: 0 },
  arrowup: { x: 0, y: -1 },
  arrowdown: { x: 0, y: 1 },
};

export const TABLE_KEYS = [
  ["Arrows", "Go from pile to pile"],
  ["Enter", "Pick up or put down (Space too). Again on the same pile: one card fewer"],
  ["1 … 9 0 - =", "Pick up from, or put down on, rows 1 to 12"],
  ["F", "Play up to a foundation"],
  ["Esc", "Put the card back. Twice, with none in hand: leave the board"],
];

export const CELL_KEY = ["E", "Put the card in hand in a free cell, or pick up from one"];

/**
 * Whether a key is the notebook's even here: Shift+Enter, Ctrl+S and their like. In a text box only
 * Ctrl+S is, since people end a line with Shift+Enter, and running the cell would replace the board.
 * @param {KeyboardEvent} event
 */
export function belongsToHost(event) {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  const [target] = event.composedPath();
  if (target instanceof Element && target.matches(TEXT_BOX)) {
    return (ctrlKey || metaKey) && /^s$/i.test(key);
  }
  if (ctrlKey || metaKey) return !/^[zy]$/i.test(key);
  return altKey || (shiftKey && key === "Enter");
}

/** @param {BoardView} board */
export function listenToKeys(board) {
  const { root, pileButtons, renderer, signal } = board;

  // The window hears each key before JupyterLab does. That is in time to set or clear the attribute
  // which tells JupyterLab to ignore it.
  window.addEventListener(
    "keydown",
    (event) => {
      root.classList.remove("cw-pointing");
      if (event.composedPath().includes(root))
        root.toggleAttribute(SUPPRESS, !belongsToHost(event));
    },
    { capture: true, signal },
  );
  root.setAttribute(SUPPRESS, "");
  root.addEventListener("pointerdown", () => root.classList.add("cw-pointing"), true);

  const leave = () => {
    const active = focused(root);
    const outside = root.parentElement?.closest("[tabindex]");
    if (outside instanceof HTMLElement) outside.focus({ preventScroll: true });
    else if (active instanceof HTMLElement) active.blur();
    board.say(LEFT);
  };
  // Outside the board, the letters that play the game cut and convert the notebook's cell. So one
  // Escape too many only warns, and it takes a second in a row to leave.
  let warned = false;
  const clearWarning = () => {
    warned = false;
    if ([ABOUT_TO_LEAVE, LEFT].includes(board.status.news)) board.say("");
  };
  root.addEventListener("pointerdown", clearWarning);
  window.addEventListener("focusin", clearWarning, { signal });
  // From the notebook's cell, Tab would go through its code and the whole toolbar first.
  const comeBack = (/** @type {KeyboardEvent} */ event) => {
    if (board.status.news !== LEFT || event.key !== "Tab" || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    board.focus();
  };
  window.addEventListener("keydown", comeBack, { capture: true, signal });

  /** @param {HTMLElement} target */
  const backOut = (target) => {
    if (board.sheets.close()) return;
    if (board.hand.held) return board.hand.hold(null);
    if (target.matches(TEXT_BOX)) return board.focus();
    if (warned) return leave();
    warned = true;
    board.say(ABOUT_TO_LEAVE);
  };

  /**
   * @param {string} key
   * @param {boolean} onTable
   * @returns {(() => unknown) | undefined}
   */
  const actionFor = (key, onTable) => {
    if (board.stage.hidden) return board.keys.get(key)?.action;
    const row = `${ROW_KEYS.indexOf(key) + 1}`;
    if (key.length === 1 && row in renderer.piles) {
      return () => {
        pileButtons.focus(row);
        board.hand.activate(row);
      };
    }
    if (key === "f") return () => board.hand.playUp(board.hand.held?.pile ?? pileButtons.current);
    if (key === "e" && "c1" in renderer.piles) return () => board.hand.useCell();
    if (onTable) {
      if (key === "enter" || key === " ") return () => board.hand.activate(pileButtons.current);
      if (key === "home") return () => pileButtons.focus("1");
      if (key === "end") return () => pileButtons.focus(`${board.snapshot.rows.length}`);
      if (key in ARROWS) {
        return () =>
          pileButtons.focus(neighbour(renderer.layout, pileButtons.current, ARROWS[key]));
      }
    }
    return board.keys.get(key)?.action;
  };

  root.addEventListener("keydown", (event) => {
    if (belongsToHost(event) || event.key === "Tab") return;
    event.stopPropagation();
    const target = /** @type {HTMLElement} */ (event.target);
    let key = event.key.toLowerCase();
    if (key === "escape") return event.repeat || backOut(target);
    clearWarning();
    if (target.matches(TEXT_BOX)) return;
    // A list of choices keeps the focus once it has been used, and must not swallow the shortcuts.
    // Inside a menu, though, a letter still picks a choice.
    if (target.matches("select") && (board.sheets.open || !/^\S$/.test(key))) return;
    if (event.ctrlKey || event.metaKey) key = key === "y" || event.shiftKey ? "r" : "u";
    const action = actionFor(key, pileButtons.element.contains(target));
    if (!action) return;
    event.preventDefault();
    // The help key is the one that opens and closes a menu. Any other has its answer behind it.
    if (key !== "?") board.sheets.close();
    // A held key repeats faster than a slow kernel answers, and must not pile up.
    if (!(event.repeat && board.waiting)) board.whenIdle(action);
    revealBoard(board);
    pileButtons.reveal();
  });
  // These keys can bring the focus to the table from a control.
  root.addEventListener("keyup", ({ key }) => /Tab|Escape|Enter/.test(key) && pileButtons.reveal());
}
