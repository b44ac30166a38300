/** @import { Tab } from "../controls/side-panel.js" */
/** @import { Board } from "../types.js" */
/** @import { GameVerdict, Verdict } from "./types.js" */
import { button, h, setText, show } from "../dom.js";
import { announcer, showVerdict, thinkLongerButton } from "./parts.js";

/** @type {Record<Verdict, string>} What to say of a lost game, by the verdict on its start. */
const LOSSES = {
  winnable: "This game can no longer be won.",
  unwinnable: "This game could never be won, so no move is to blame.",
  unknown: "This game cannot be won from here.",
  thinking: "This game cannot be won from here.",
};

/**
 * A chip in the status line, and a box in the panel that says what to do about a loss or an unknown.
 * @param {Board} board
 * @param {Tab} tab
 */
export function mountVerdict(board, tab) {
  const chip = board.slots.status.appendChild(h("span"));
  const kept = board.slots.status.appendChild(
    h("span.cw-muted.cw-kept", null, "Your game is kept"),
  );
  const news = h("p");
  const back = button("Back to last winnable", () => board.send("last_winnable"), {
    primary: true,
    title: "Undo to the last position that can be won (B)",
  });
  const review = button("See why", () => board.send("review"), { title: "Review the game (G)" });
  const longer = thinkLongerButton(board);
  const actions = h("div.cw-row.cw-choices-row", null, back, review, longer);
  const box = h("div.cw-stack.cw-box", { role: "group", "aria-label": "Verdict" }, news, actions);
  tab.element.prepend(box);
  const announce = announcer(board);
  board.key("b", "Back to the last winnable position, once the game is lost", () => {
    if (!back.hidden) back.click();
  });

  let [told, timesAsked, wasPlanning] = ["", 0, false];
  board.onSnapshot((snapshot) => {
    const { previewing, planning, ply, status } = snapshot;
    const { now, start, asked } = /** @type {GameVerdict} */ (snapshot.verdict);
    // The verdict is on the game, so it must not stand under another position. A game that has
    // been won needs none.
    const verdict = (previewing || status === "won" ? null : now) ?? (planning ? "thinking" : null);
    // The answer to the last question must not stand beside "Thinking…".
    if (planning && !wasPlanning) board.say("");
    wasPlanning = !!planning;
    const lost = verdict === "unwinnable";
    let text = "";
    if (lost) text = ply ? LOSSES[start] : "This game cannot be won.";
    if (verdict === "unknown") text = "The solver found no win, and no proof that there is none.";
    // The panel opens for news that calls for a choice, and may then be closed. It opens again
    // only for other news, or if the player asks again.
    if (!previewing) {
      if (text && (verdict !== told || asked > timesAsked)) tab.show(true);
      if (text && verdict === told && asked > timesAsked) {
        // The answer is the same, and must still be seen and heard to be one.
        box.animate({ borderColor: ["currentColor", "var(--cw-line)"] }, 900);
        board.announce(text);
      }
      [told, timesAsked] = [verdict ?? "", asked];
    }
    const moveToBlame = lost && ply && (start === "winnable" || start === "unknown");
    setText(news, text);
    show(box, text);
    show(back, moveToBlame);
    show(review, moveToBlame);
    show(longer, verdict === "unknown");
    show(actions, moveToBlame || verdict === "unknown");
    show(kept, previewing && !planning);
    show(chip, verdict);
    if (verdict) showVerdict(chip, verdict, "cw-verdict");
    const settled = verdict !== "thinking" && !(lost && start === "thinking");
    if (settled) announce(text || (verdict ? "The game can be won." : ""));
  });
}
