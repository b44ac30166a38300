/** @import { Board } from "../types.js" */
/** @import { LessonData } from "./data.js" */
import { button, h, setText, show } from "../dom.js";
import { lessonOf, stepTitle, UNSAVED } from "./data.js";

/**
 * The learner's progress, and the list of steps that opens from the toolbar.
 * @param {Board} board
 * @returns {HTMLElement}
 */
export function mountContents(board) {
  const { contents, title } = lessonOf(board);
  const toggle = button("Contents", () => setOpen(list.hidden), {
    icon: "M4 6h16M4 12h16M4 18h16",
  });
  const place = h("span.cw-muted");
  const bar = h("div.cw-progress", {
    role: "progressbar",
    "aria-label": "Steps done",
    "aria-valuemax": contents.length,
  });
  const list = h("div.cw-contents", { role: "group", "aria-label": `Contents of ${title}` });
  const unsaved = h("span.cw-muted.cw-aside.cw-unsaved", { title: UNSAVED }, "Progress not saved");
  const advice = list.appendChild(h("p.cw-muted.cw-aside", null, UNSAVED));
  const entries = contents.map(([chapter], index) => {
    if (chapter && chapter !== contents[index - 1]?.[0]) {
      list.append(h("p.cw-chapter", null, chapter));
    }
    return list.appendChild(entry(lessonOf(board), index, () => choose(index)));
  });

  /** @param {boolean} open */
  function setOpen(open) {
    show(list, open);
    toggle.setAttribute("aria-expanded", String(open));
    const current = entries[lessonOf(board).index];
    if (!open) return;
    current.focus({ preventScroll: true });
    list.scrollTop = current.offsetTop - list.clientHeight / 2;
  }

  /** @param {number} step */
  function choose(step) {
    setOpen(false);
    toggle.focus();
    board.send("go", { step });
  }

  list.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    const at = entries.indexOf(/** @type {HTMLElement} */ (event.target));
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: entries.length - 1 }[event.key];
    if (event.key === "Escape") {
      setOpen(false);
      toggle.focus();
    } else if (to === undefined) return;
    else entries[to]?.focus();
    event.preventDefault();
    event.stopPropagation();
  });

  const element = h("div.cw-row.cw-course", null, toggle, place, bar, unsaved, list);
  element.addEventListener("focusout", (/** @type {FocusEvent} */ { relatedTarget }) => {
    if (relatedTarget && !element.contains(relatedTarget)) setOpen(false);
  });
  setOpen(false);
  show(element, contents.length > 1);

  board.onSnapshot(() => {
    const { contents, index } = lessonOf(board);
    const done = contents.filter(([, , isDone]) => isDone).length;
    for (const note of [unsaved, advice]) show(note, lessonOf(board).unsaved);
    setText(place, `Step ${index + 1} of ${contents.length}`);
    bar.setAttribute("aria-valuenow", done);
    bar.title = `${done} of ${contents.length} done`;
    bar.style.setProperty("--cw-done", done / contents.length);
    entries.forEach((element, at) => {
      element.classList.toggle("cw-done", contents[at][2]);
      element.setAttribute("aria-current", at === index ? "step" : "false");
      // The list is one stop for Tab, and the arrow keys move within it.
      element.tabIndex = at === index ? 0 : -1;
      setText(/** @type {Node} */ (element.lastChild), contents[at][2] ? ", done" : "");
    });
  });
  return element;
}

/**
 * @param {LessonData} lesson
 * @param {number} index
 * @param {() => void} onclick
 * @returns {HTMLElement}
 */
function entry(lesson, index, onclick) {
  const number = h(
    "span.cw-step-number",
    { "aria-hidden": "true" },
    h("span", null, `${index + 1}`),
  );
  return h(
    "button",
    { type: "button", onclick },
    number,
    stepTitle(lesson, index),
    h("span.cw-sr"),
  );
}
