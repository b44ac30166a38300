/** @import { Model } from "./types.js" */
import { mountAssist } from "./assist/index.js";
import { BoardView } from "./board.js";
import { mountDealing } from "./controls/dealing.js";
import { mountHistory } from "./controls/history.js";
import { mountMenus } from "./controls/menus.js";
import { mountEditor } from "./editor/index.js";
import { listenToKeys } from "./input/keyboard.js";
import { listenToPointer } from "./input/pointer.js";
import { mountLesson } from "./lesson/index.js";
import { followPage } from "./page.js";

/** @param {{model: Model, el: HTMLElement}} host */
function render({ model, el }) {
  const life = new AbortController();
  const board = new BoardView(model, life.signal);
  const { snapshot } = board;
  if (snapshot.dealing) mountDealing(board);
  mountHistory(board);
  board.toolbar.append(board.slots.tools);
  mountMenus(board);
  if (snapshot.assist) mountAssist(board);
  if (snapshot.lesson) mountLesson(board);
  if (snapshot.dealing) mountEditor(board);
  board.slots.tools.append(board.panel.opener);
  listenToPointer(board);
  listenToKeys(board);
  // The browser tests read the layout from here, since a canvas has no elements to find.
  Object.assign(board.root, { board });
  el.append(board.root);
  followPage(board, el);
  board.refresh();
  return () => {
    life.abort();
    board.root.remove();
  };
}

export default { render };
