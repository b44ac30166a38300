/** @import { Page } from "../controls/side-panel.js" */
/** @import { Board } from "../types.js" */
import { button, h, setText, show } from "../dom.js";
import { announcer, COMPILING, onAssist, thinkLongerButton, VERDICTS } from "./parts.js";

/**
 * A chip in the status line, and a box in the panel that says what to do about a loss or an unknown.
 * @param {Board} board
 * @param {Page} tab
 */
export function mountVerdict(board, tab) {
  const chip = board.slots.status.appendChild(h("span"));
  const kept = board.slots.status.appendChild(
    h("span.cw-muted.cw-kept", null, "Preview: your game is kept"),
  );
  const news = h("p");
  const back = button("Back to last winnable", () => board.send("last_winnable"), {
    primary: true,
    title: "Undo to the last position that can be won (B)",
  });
  const review = button("See why", () => board.send("review"), { title: "Review the game (G)" });
  const longer = thinkLongerButton(board);
  const box = h(
    "div.cw-stack.cw-box",
    { role: "group", "aria-label": "Verdict" },
    news,
    back,
    review,
    longer,
  );
  tab.element.firstChild?.after(box);
  const announce = announcer(board);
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
    // The panel opens for news that calls for a choice, and may then be closed again.
    const fresh = text && text !== news.textContent && verdict !== "thinking";
    if (fresh && !assist.review) tab.show(true);
    setText(news, text);
    show(box, text);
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
    if (text || verdict !== "thinking") announce(text || (verdict ? "The game can be won." : ""));
  });
}
