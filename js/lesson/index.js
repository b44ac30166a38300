/** @import { Board } from "../types.js" */
/** @import { LessonData } from "./data.js" */
import { h, setText, show } from "../dom.js";
import { mountContents } from "./contents.js";
import { lessonOf, setHtml, spoken, stepTitle } from "./data.js";
import { mountResponses } from "./responses.js";

/** @param {Board} board */
export function mountLesson(board) {
  const chapter = h("p.cw-chapter");
  const title = h("p.cw-step-title", { role: "heading", "aria-level": 2 });
  const text = h("div.cw-prose");
  const goalWords = h("strong");
  const goal = h("p.cw-goal", null, h("span.cw-muted", null, "Goal: "), goalWords);
  const pack = h("p.cw-muted.cw-pack");
  const step = h("div.cw-step", null, chapter, title, text, pack, goal);
  board.slots.above.append(h("div.cw-lesson", null, mountContents(board), step));
  board.slots.below.append(mountResponses(board));
  board.slots.above.parentElement?.classList.add("cw-teaching");

  let shownIndex = lessonOf(board).index;
  board.onSnapshot(() => {
    const lesson = lessonOf(board);
    setText(chapter, lesson.contents[lesson.index][0] || lesson.title);
    setText(title, stepTitle(lesson, lesson.index));
    setHtml(text, lesson.textHtml);
    setHtml(goalWords, lesson.goalHtml ?? "");
    show(goal, lesson.goalHtml);
    setText(pack, lesson.pack ?? "");
    board.draw("lesson", lesson.overlay);
    if (lesson.index !== shownIndex) board.announce(introduction(lesson, text, goal));
    shownIndex = lesson.index;
  });
}

/**
 * @param {LessonData} lesson
 * @param {HTMLElement} text
 * @param {HTMLElement} goal
 */
function introduction(lesson, text, goal) {
  const { index, contents, goalHtml } = lesson;
  const place = `Step ${index + 1} of ${contents.length}: ${stepTitle(lesson, index)}.`;
  return `${place} ${spoken(text)} ${goalHtml ? spoken(goal) : ""}`;
}
