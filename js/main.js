/** @import { Model } from "./types.js" */
import { mountAssist } from "./assist/index.js";
import { BoardView } from "./board.js";
import { mountMenus } from "./controls/menus.js";
import { mountEditor } from "./editor/index.js";
import { listenToKeys } from "./input/keyboard.js";
import { listenToPointer } from "./input/pointer.js";
import { mountLesson } from "./lesson/index.js";
import { mountPractice } from "./lesson/practice.js";
import { followPage } from "./page.js";
import { mountDealing } from "./play/dealing.js";
import { mountGames } from "./play/games/index.js";
import { mountHistory } from "./play/history.js";
import { mountMoves } from "./play/moves/index.js";
import { mountWatch } from "./play/watch/index.js";

/**
 * @param {Model} model
 * @param {HTMLElement} el
 */
function mount(model, el) {
  const life = new AbortController();
  const board = new BoardView(model, life.signal);
  const { snapshot } = board;
  if (snapshot.dealing) mountDealing(board);
  mountHistory(board);
  board.toolbar.append(board.slots.tools);
  mountMenus(board);
  if (snapshot.verdict) mountAssist(board);
  if (snapshot.lesson) mountLesson(board);
  if (snapshot.dealing) mountEditor(board);
  if (snapshot.tree) mountMoves(board);
  if (snapshot.games) mountGames(board);
  if (snapshot.games) mountWatch(board);
  if (snapshot.practice) mountPractice(board, (lesson) => mount(lesson, el));
  board.slots.tools.append(board.panel.opener);
  listenToPointer(board);
  listenToKeys(board);
  // The browser tests read the layout from here, since a canvas has no elements to find.
  Object.assign(board.root, { board });
  el.append(board.root);
  followPage(board, el);
  board.refresh();
  const remove = () => {
    life.abort();
    board.root.remove();
  };
  return { board, remove };
}

/**
 * A host may show a view before it has the widget's state, so the board waits for a snapshot.
 * @param {{model: Model, el: HTMLElement}} host
 */
function render({ model, el }) {
  /** @type {(() => void) | undefined} */
  let remove;
  const mountOnce = () => {
    if (!remove && model.get("_snapshot")?.serial) remove = mount(model, el).remove;
  };
  model.on("change:_snapshot", mountOnce);
  mountOnce();
  return () => {
    model.off("change:_snapshot", mountOnce);
    remove?.();
  };
}

export default { render };
