/** @import { Board } from "../types.js" */
import { button, enable } from "../dom.js";

/**
 * @param {Board} board
 * @param {() => Promise<unknown>} pause Stops whatever is moving the cards.
 */
export function mountHints(board, pause) {
  let said = "";
  const ask = async () => {
    await pause();
    // Asking again repeats the last step, which a refusal may have written over.
    said = "";
    board.send("hint");
  };
  const hintButton = button("Hint", ask, {
    icon: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
    title: "Hint: the idea, then the card, then the move (H)",
    compact: true,
  });
  board.slots.tools.append(hintButton);
  board.key("h", "Hint; again for more", ask);

  board.onSnapshot(({ hint, status }) => {
    enable(hintButton, status !== "won");
    board.draw("hint", hint?.overlay ?? null);
    const text = hint ? `Hint ${hint.step} of 3: ${hint.text}` : "";
    if (text && text !== said) board.say(text);
    said = text;
  });
}
