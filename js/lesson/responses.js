/** @import { Board } from "../types.js" */
/** @import { LessonData } from "./data.js" */
import { button, enable, h, setText, show } from "../dom.js";
import { counted } from "../speech.js";
import { lessonOf, setHtml, spoken } from "./data.js";

const TONES = { passed: "good", failed: "bad", unknown: "warn", recorded: "recorded" };

/**
 * What the lesson says back, and the buttons by which the learner goes on.
 * @param {Board} board
 */
export function mountResponses(board) {
  const hints = h("div.cw-hints");
  const feedback = h("div.cw-prose");
  const busy = h("p.cw-muted.cw-checking", null, "Thinking…");
  const ending = h("p.cw-ending");

  /**
   * @param {string} label
   * @param {string} key
   * @param {() => unknown} action
   * @param {Parameters<typeof button>[2]} [look]
   */
  const keyed = (label, key, action, look) => {
    const control = button(label, action, { title: `${label} (${key.toUpperCase()})`, ...look });
    board.key(key, label, () => control.hidden || control.click());
    return control;
  };
  const go = (/** @type {number} */ by) => () =>
    board.send("go", { step: lessonOf(board).index + by });
  const answer = (/** @type {string} */ reply) => () => board.send("answer", { reply });
  const yes = keyed("Yes", "y", answer("yes"), { primary: true });
  const no = keyed("No", "n", answer("no"), { primary: true });
  const hint = keyed("Hint", "h", () => board.send("hint"));
  const retry = keyed("Try again", "t", () => board.send("retry"), { primary: true });
  const back = keyed("Previous step", "[", go(-1), { icon: "m14 6-6 6 6 6", iconOnly: true });
  const next = keyed("Next step", "]", go(1));

  board.onSnapshot(() => {
    const lesson = lessonOf(board);
    const { index, contents, control, given, withheld } = lesson;
    const outcome = lesson.feedback?.outcome;
    const hintsHtml = lesson.hintsHtml.map((html) => `<div class="cw-prose">${html}</div>`);
    const moreHints = hintsHtml.length >= hints.children.length;
    if (setHtml(hints, hintsHtml.join("")) && moreHints) board.announce(spoken(hints.lastChild));
    if (setHtml(feedback, feedbackHtml(lesson))) board.announce(spoken(feedback));
    feedback.className = `cw-prose cw-feedback ${outcome ? `cw-${TONES[outcome]}` : ""}`;
    show(busy, lesson.busy);

    for (const [reply, key] of Object.entries({ yes, no })) {
      show(key, control === "yes-no" && outcome !== "passed");
      // No mark will tell the student which answer stands, so the button does.
      key.classList.toggle("cw-primary", !withheld || !given || given === reply);
      key.setAttribute("aria-pressed", `${given === reply}`);
    }
    show(hint, lesson.canHint);
    enable(hint, lesson.moreHints);
    // Beside Yes and No, the longer label would push Skip onto a line of its own.
    setText(hint, hintsHtml.length && yes.hidden ? "Another hint" : "Hint");
    show(retry, lesson.canRetry);

    const ready = !lesson.goalHtml || contents[index][2];
    show(back, index > 0);
    show(next, index + 1 < contents.length);
    setText(next, ready ? "Next" : "Skip");
    next.classList.toggle("cw-primary", ready && !lesson.canRetry);

    const closing = closingWords(lesson);
    if (closing !== ending.textContent) board.announce(closing);
    setText(ending, closing);
  });

  const actions = h(
    "div.cw-row.cw-actions",
    null,
    yes,
    no,
    hint,
    retry,
    h("span.cw-grow"),
    back,
    next,
  );
  return { responses: h("div.cw-responses", null, feedback, hints, busy, ending), actions };
}

/** @param {LessonData} lesson */
function feedbackHtml({ feedback, asks, handIn, control, given }) {
  if (!feedback) return "";
  const heading = {
    passed: asks ? "Right." : "Done.",
    failed: asks ? "Not so." : handIn ? "Not yet." : "Not this way.",
    unknown: "Not known.",
    recorded: control === "yes-no" ? `Recorded: ${given === "yes" ? "yes" : "no"}.` : "Recorded.",
  }[feedback.outcome];
  return `<p class="cw-outcome">${heading} </p>${feedback.html}`;
}

/** @param {LessonData} lesson */
function closingWords({ contents, index }) {
  const left = contents.filter(([, , done]) => !done).length;
  if (contents.length < 2) return "";
  if (!left) return "You have finished the lesson.";
  const atEnd = index + 1 === contents.length && contents[index][2];
  return atEnd ? `${counted(left, "step")} still to do: see Contents.` : "";
}
