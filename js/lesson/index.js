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
  const { responses, actions } = mountResponses(board);
  const words = h("div.cw-fill.cw-lesson", { tabindex: 0 }, step, responses);
  board.toolbar.prepend(mountContents(board));
  board.frame.classList.add("cw-teaching");
  board.panel.addPage("Lesson", null, words, actions).show(true);

  let shownIndex = lessonOf(board).index;
  let shownResponses = "";
  board.onSnapshot(() => {
    const lesson = lessonOf(board);
    setText(chapter, lesson.contents[lesson.index][0] || lesson.title);
    setText(title, stepTitle(lesson, lesson.index));
    setHtml(text, lesson.textHtml);
    setHtml(goalWords, lesson.goalHtml ?? "");
    show(goal, lesson.goalHtml);
    setText(pack, lesson.pack ?? "");
    board.draw("lesson", lesson.overlay);
    // Where the words must scroll, a new step shows its beginning and an answer shows itself.
    const said = JSON.stringify([lesson.feedback, lesson.hintsHtml]);
    if (lesson.index !== shownIndex) {
      board.announce(introduction(lesson, text, goal));
      words.scrollTop = 0;
    } else if (said !== shownResponses) {
      const end = responses.offsetTop + responses.offsetHeight - words.clientHeight;
      words.scrollTop = lesson.feedback ? Math.min(responses.offsetTop, end) : end;
    }
    shownResponses = said;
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
