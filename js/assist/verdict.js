/** @import { Board } from "../types.js" */
import { button, h, setText, show } from "../dom.js";
import { COMPILING, crier, onAssist, panel, thinkLongerButton, VERDICTS } from "./parts.js";

/**
 * A chip in the status line, and a bar that says what to do about a loss or an unknown.
 * @param {Board} board
 */
export function mountVerdict(board) {
  const chip = board.slots.status.appendChild(h("span"));
  const kept = board.slots.status.appendChild(
    h("span.cw-muted", null, "Preview: your game is kept"),
  );
  const news = h("span.cw-news");
  const back = button("Back to last winnable", () => board.send("last_winnable"), {
    primary: true,
    title: "Undo to the last position that can be won (B)",
  });
  const review = button("See why", () => board.send("review"), { title: "Review the game (G)" });
  const longer = thinkLongerButton(board);
  const bar = panel(board, "Verdict", h("div.cw-row", null, news, back, review, longer));
  const cry = crier(board);
  board.key("b", "Back to the last winnable position, once the game is lost", () => {
    if (!back.hidden) back.click();
  });

  onAssist(board, (assist, { previewing, ply }) => {
    // The verdict is on the game, so it must not stand under another position.
    const verdict = previewing ? null : assist.verdict;
    const lost = verdict === "unwinnable";
    let text = "";
    if (lost) text = ply ? "This game can no longer be won." : "This game cannot be won.";
    if (verdict === "unknown") text = "The solver found no win, and no proof that there is none.";
    if (verdict === "thinking" && assist.compiling) text = COMPILING;
    setText(news, text);
    show(bar, text && !assist.review);
    show(back, lost && ply);
    show(review, lost && ply);
    show(longer, verdict === "unknown");
    show(kept, previewing);
    show(chip, verdict);
    if (verdict) {
      const [label, colour] = VERDICTS[verdict];
      setText(chip, label);
      chip.className = `cw-chip cw-verdict ${colour}`;
    }
    if (text || verdict !== "thinking") cry(text || (verdict ? "The game can be won." : ""));
  });
}
