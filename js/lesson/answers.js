/** @import { Board } from "../types.js" */
import { button, enable, h, show } from "../dom.js";
import { lessonOf, setHtml } from "./data.js";

/**
 * The controls by which a question is answered. Each shows itself when the step names it.
 * @param {Board} board
 * @returns {HTMLElement[]}
 */
export const mountAnswers = (board) => [mountChoices(board), mountNumber(board)];

/**
 * A button for each of a question's choices.
 * @param {Board} board
 */
function mountChoices(board) {
  const list = h("div.cw-choices", { role: "group", "aria-label": "Answers" });
  let shown = "";
  board.onSnapshot(() => {
    const { choices, feedback } = lessonOf(board);
    const replies = JSON.stringify(choices.map(({ reply }) => reply));
    if (replies !== shown) {
      list.replaceChildren(
        ...choices.map(({ reply, html }) => {
          const choice = button("", () => board.send("answer", { reply }));
          setHtml(/** @type {Element} */ (choice.lastChild), html);
          choice.classList.add("cw-prose");
          return choice;
        }),
      );
    }
    shown = replies;
    show(list, choices.length);
    choices.forEach(({ chosen }, index) => {
      const choice = list.children[index];
      choice.setAttribute("aria-pressed", `${chosen}`);
      choice.dataset.outcome = (chosen && feedback?.outcome) || "";
      enable(choice, chosen || feedback?.outcome !== "passed");
    });
  });
  return list;
}

/**
 * A box to type a number in. Python decides whether it is one.
 * @param {Board} board
 */
function mountNumber(board) {
  const box = h("input", {
    type: "text",
    maxLength: 80,
    autocomplete: "off",
    placeholder: "A number",
    "aria-label": "Your answer, a number",
  });
  const answer = () => box.value.trim() && board.send("answer", { reply: box.value });
  const send = button("Answer", answer, { primary: true });
  box.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Enter" && !event.isComposing) send.click();
  });
  const row = h("div.cw-row.cw-typed", null, box, send);
  let shown = "";
  board.onSnapshot(() => {
    const { control, index, given, feedback } = lessonOf(board);
    show(row, control === "number");
    // What is being typed is left alone until the step or its recorded answer changes.
    if (shown !== `${index} ${given}`) box.value = given;
    shown = `${index} ${given}`;
    box.readOnly = feedback?.outcome === "passed";
    enable(send, !box.readOnly);
  });
  return row;
}
