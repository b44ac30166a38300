/** @import { BoardView } from "./board.js" */
import { markOverflow } from "./overflow.js";
import { reveal, userIsAtWork, watchPointer } from "./scrolling.js";
import { clamp, heightsNeeded } from "./table/geometry.js";
import { contentsOf } from "./table/renderer.js";
import { watchTheme } from "./theme.js";

/** Pixels of the pane that the board leaves free, so that its edges can be seen. */
const MARGIN = 10;
/** In a pane lower than `EASY`, as on a phone held sideways, the toolbar is left to scroll away. */
const [LOWEST, EASY] = [280, 380];
/** What a browser and a notebook's own bars are taken to use of the screen's height. */
const BARS = 230;

/** @type {WeakMap<HTMLElement, HTMLElement | undefined>} */
const panes = new WeakMap();

/**
 * Finds the board's pane: the smallest ancestor that scrolls instead of growing with the board. Each
 * host has its own class for that, so the board is stretched for a moment, and the ancestors that stay short are noted.
 * @param {HTMLElement} root
 */
function findPane(root) {
  const { height } = root.style;
  const stretched = 2 * screen.height;
  root.style.height = `${stretched}px`;
  /** @type {HTMLElement | undefined} */
  let pane;
  /** @type {any} */
  let node = root;
  for (; node && node !== document.body; node = node.parentNode ?? node.host) {
    const clips = node instanceof HTMLElement && getComputedStyle(node).overflowY !== "visible";
    if (clips && node.clientHeight < (pane?.clientHeight ?? stretched)) pane = node;
  }
  root.style.height = height;
  return pane;
}

/**
 * The part of the page in which the board can be seen without scrolling.
 * @param {HTMLElement} root
 */
export function paneOf(root) {
  const element = panes.get(root);
  const page = document.documentElement.clientHeight;
  if (element) {
    const limit = Number.parseFloat(getComputedStyle(element).maxHeight) || 0;
    return { element, height: Math.min(page, Math.max(limit, element.clientHeight)) };
  }
  // A frame that grows with its content, as in Colab and VS Code, has no height to give.
  return { element, height: window === top ? page : screen.availHeight - BARS };
}

/**
 * Scrolls the whole board into view, or else all but its toolbar, if its pane is tall enough.
 * @param {BoardView} board
 */
export function revealBoard({ root, toolbar }) {
  const excess = root.offsetHeight - paneOf(root).height;
  if (excess <= toolbar.offsetHeight) reveal(root, excess > 0 ? "end" : "nearest");
}

/**
 * On a phone, an open panel gets all the height that the cards do not need. Their share is settled
 * when the panel opens or a game begins. After that it only grows, and only when a column would be
 * cut off, so that the panel's buttons stay under the finger that is stepping through a line.
 * @param {BoardView} board
 * @returns {() => void} Works the share out again.
 */
function shareHeight(board) {
  let share = 0;
  let settledFor = "";
  return () => {
    const { frame, snapshot } = board;
    const { least, easy } = heightsNeeded(frame.clientWidth, contentsOf(snapshot));
    const situation = `${frame.clientWidth} ${snapshot.epoch}`;
    const isOpen = frame.classList.contains("cw-panelled");
    if (!isOpen || situation !== settledFor || least > share) share = easy;
    settledFor = situation;
    frame.style.setProperty("--cw-table-height", `${share}px`);
  };
}

/**
 * Gives a message that does not fit in the status line the board's whole width, and the room of
 * what can wait. Only if that is too little does the line grow, and the table make way for it.
 * @param {BoardView} board
 */
function fitMessage({ frame, status }) {
  frame.classList.remove("cw-long-message");
  const usual = Number.parseFloat(getComputedStyle(status.element).minHeight);
  frame.classList.toggle("cw-long-message", status.element.offsetHeight > usual + 1);
}

/**
 * Keeps the board in step with its pane, the theme, the screen and the wish for less motion.
 * @param {BoardView} board
 * @param {HTMLElement} host
 */
export function followPage(board, host) {
  const { root, frame, stage, renderer, signal } = board;
  const observer = new ResizeObserver(() =>
    requestAnimationFrame(() => signal.aborted || checkTheme()),
  );
  let measuredAt = "";
  watchPointer(signal);
  markOverflow(board);
  const updateShare = shareHeight(board);
  const messages = new MutationObserver(() => fitMessage(board));
  messages.observe(board.status.element, {
    subtree: true,
    childList: true,
    attributeFilter: ["hidden"],
  });
  // Only a part of a new board would show: its top under the cell that has just been run, or its
  // foot above the next cell. One that appears out of sight, as in Run All, leaves the page alone.
  const arrival = new IntersectionObserver(([{ isIntersecting }]) => {
    arrival.disconnect();
    if (isIntersecting && userIsAtWork()) revealBoard(board);
  });

  const fit = () => {
    const width = root.offsetWidth;
    // A hidden cell has no width.
    if (!width) return;
    if (!measuredAt) arrival.observe(root);
    if (measuredAt !== `${width} ${innerHeight}`) {
      measuredAt = `${width} ${innerHeight}`;
      const pane = findPane(root);
      panes.set(root, pane);
      if (pane) observer.observe(pane);
    }
    const room = paneOf(root).height - MARGIN;
    const least = clamp(room + board.toolbar.offsetHeight, LOWEST, EASY);
    // On a tall screen, height beyond the board's width would only be bare felt.
    const fitted = clamp(room, least, clamp(width, 640, 900));
    root.style.height = `${board.snapshot.height ?? fitted}px`;
    const { offsetWidth, offsetHeight } = frame;
    const beside = offsetWidth >= 860 || offsetWidth >= Math.max(560, 1.35 * offsetHeight);
    frame.classList.toggle("cw-docked", !beside);
    frame.classList.toggle("cw-narrow", !beside && offsetWidth <= 520);
    updateShare();
    fitMessage(board);
    board.refit();
  };
  const checkTheme = watchTheme(host, signal, (dark) => {
    root.classList.toggle("cw-dark", dark);
    renderer.dark = dark;
    fit();
  });
  for (const element of [root, stage]) observer.observe(element);
  signal.addEventListener("abort", () => {
    observer.disconnect();
    messages.disconnect();
  });
  window.addEventListener("resize", fit, { signal });
  let { height } = board.snapshot;
  board.onSnapshot((snapshot) => {
    if (snapshot.height !== height) fit();
    height = snapshot.height;
    updateShare();
  });

  const watchDensity = () => {
    const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    density.addEventListener("change", watchDensity, { signal, once: true });
    fit();
  };
  watchDensity();

  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const setMotion = () => {
    renderer.animator.reducedMotion = calm.matches;
  };
  calm.addEventListener("change", setMotion, { signal });
  setMotion();
}
