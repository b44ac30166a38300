/** @import { BoardView } from "../board.js" */
/** @import { LessonData } from "./data.js" */
import { button, h, setText, show } from "../dom.js";
import { counted } from "../speech.js";
import { mountAnswers } from "./answers.js";
import { mountContents } from "./contents.js";
import { lessonOf, setHtml, spoken, stepTitle } from "./data.js";
import { mountResponses } from "./responses.js";

/** @param {BoardView} board */
export function mountLesson(board) {
  const chapter = h("p.cw-chapter");
  const title = h("p.cw-step-title", { role: "heading", "aria-level": 2 });
  const text = h("div.cw-prose");
  const goalWords = h("strong");
  const progress = h("span.cw-muted.cw-so-far");
  const goal = h("p.cw-goal", null, h("span.cw-muted", null, "Goal: "), goalWords, progress);
  const notes = h("p.cw-muted.cw-aside");
  const submit = h("pre");
  const howWords = h("p");
  const how = h("div.cw-stack", null, howWords, submit);
  const answers = mountAnswers(board);
  const step = h("div.cw-step", null, chapter, title, text, notes, goal, how, ...answers);
  const saving = h("p.cw-aside.cw-bad", { role: "alert" });
  const carryOn = button("Carry on where you left off", () => board.send("carry_on"));
  carryOn.classList.add("cw-carry-on");
  const { responses, actions } = mountResponses(board);
  const words = h("div.cw-fill.cw-lesson", { tabindex: 0 }, step, responses);
  board.toolbar.prepend(mountContents(board));
  board.frame.classList.add("cw-teaching");
  board.panel.addModePage("playing", "Lesson", null, carryOn, words, actions, saving);

  // On a phone the answers stay below the words, as Yes and No do, and only the words scroll.
  const placeAnswers = () => {
    const pinned = board.frame.matches(".cw-narrow:not(.cw-no-cards)");
    if (pinned === (answers[0].parentElement !== step)) return;
    answers[0].classList.toggle("cw-fill", pinned);
    if (pinned) words.after(...answers);
    else step.append(...answers);
  };
  const classes = new MutationObserver(placeAnswers);
  classes.observe(board.frame, { attributeFilter: ["class"] });
  board.signal.addEventListener("abort", () => classes.disconnect());
  placeAnswers();

  let shownIndex = lessonOf(board).index;
  let shownResponses = "";
  let shownProgress = "";
  board.onSnapshot(() => {
    const lesson = lessonOf(board);
    setText(chapter, lesson.contents[lesson.index][0] || lesson.title);
    setText(title, stepTitle(lesson, lesson.index));
    setHtml(text, lesson.textHtml);
    setHtml(goalWords, lesson.goalHtml ?? "");
    show(goal, lesson.goalHtml && (!lesson.asks || lesson.control === "yes-no"));
    setText(progress, lesson.progress);
    setText(notes, notesOn(lesson));
    show(how, lesson.handIn && lesson.feedback?.outcome !== "passed");
    setText(howWords, handingIn(lesson.handIn?.toName));
    setText(submit, lesson.handIn?.code ?? "");
    setText(saving, lesson.saveError);
    // Someone who has chosen to start afresh is not asked again at every step.
    show(carryOn, lesson.canCarryOn && !lesson.index);
    show(board.stage, lesson.hasCards);
    board.frame.classList.toggle("cw-no-cards", !lesson.hasCards);
    board.draw("lesson", lesson.overlay);
    // Where the words must scroll, a new step shows its beginning and an answer shows itself.
    const said = JSON.stringify([lesson.feedback, lesson.hintsHtml]);
    if (lesson.index !== shownIndex) {
      board.announce(introduction(lesson, text, goal));
      words.scrollTop = 0;
    }
    if (lesson.index === shownIndex ? said !== shownResponses : lesson.feedback) {
      const end = responses.offsetTop + responses.offsetHeight - words.clientHeight;
      if (lesson.feedback) words.scrollTop = Math.min(responses.offsetTop, end);
      else words.scrollTop = lesson.hintsHtml.length ? end : 0;
    }
    shownResponses = said;
    if (lesson.progress && lesson.progress !== shownProgress) board.announce(`${lesson.progress}.`);
    shownProgress = lesson.progress;
    shownIndex = lesson.index;
  });
}

/** @param {string | null | undefined} toName A variable that the notebook lacks. */
function handingIn(toName) {
  const naming = toName
    ? `First change this cell to name the ${toName}, as in “${toName} = …”, and run it again with “${toName}” as its last line. `
    : "";
  return `${naming}Write a function my_player, and hand it in from a cell:`;
}

/** @param {LessonData} lesson */
function notesOn({ pack, points, scored, asks, withheld }) {
  const worth = points != null && (scored || points !== 1) && counted(points, "point");
  const first = scored && asks && !withheld && points ? ", for your first answer" : "";
  return [pack, worth && worth + first].filter(Boolean).join(" · ");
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
