/** @import { Model } from "./types.js" */
import { mountAssist } from "./assist/index.js";
import { BoardView } from "./board.js";
import { mountDealing } from "./controls/dealing.js";
import { mountHistory } from "./controls/history.js";
import { mountMenus } from "./controls/menus.js";
import { listenToKeys } from "./input/keyboard.js";
import { listenToPointer } from "./input/pointer.js";
import { mountLesson } from "./lesson/index.js";
import { watchTheme } from "./theme.js";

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

/**
 * Keeps the table in step with its cell's width, the theme, the screen and the wish for less motion.
 * @param {BoardView} board
 * @param {HTMLElement} host
 */
function followPage({ root, stage, table, hand, readout, signal }, host) {
  const fit = () => {
    // A hidden cell has no width.
    if (!stage.clientWidth) return;
    if (table.dragged && stage.clientWidth !== table.layout.width) hand.hold(null);
    if (table.fit(stage.clientWidth)) readout.update();
  };
  const checkTheme = watchTheme(host, signal, (dark) => {
    root.classList.toggle("cw-dark", dark);
    table.dark = dark;
    fit();
  });
  // Fitting changes the stage's height, so observing the stage itself would loop.
  const ruler = stage.appendChild(document.createElement("div"));
  const observer = new ResizeObserver(() =>
    requestAnimationFrame(() => signal.aborted || checkTheme()),
  );
  observer.observe(ruler);
  signal.addEventListener("abort", () => observer.disconnect());

  const watchDensity = () => {
    const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    density.addEventListener("change", watchDensity, { signal, once: true });
    fit();
  };
  watchDensity();

  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const setMotion = () => {
    table.animator.instant = calm.matches;
  };
  calm.addEventListener("change", setMotion, { signal });
  setMotion();
}

export default { render };
