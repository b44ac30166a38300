/** @import { BoardView } from "../board.js" */
/** @import { Review } from "./types.js" */
import { button, enable, h, setText, show } from "../dom.js";
import {
  announcer,
  assistOf,
  COMPILING,
  finishedReview,
  onAssist,
  previewPage,
  thinkLongerButton,
  VERDICTS,
} from "./parts.js";
import { Scrubber } from "./scrubber.js";

/** The wait between the moves of a saving line, in ms. */
const SAVING_PACE = 1100;

/**
 * The stretches of the timeline, each with its kind, its length in moves and its label.
 * @param {Pick<Review, "length" | "last_winnable" | "first_lost" | "losing_move">} review
 * @returns {[string, number, string][]}
 */
export function stretches({ length, last_winnable, first_lost, losing_move }) {
  const [won, lost] = [Math.max(last_winnable, 0), Math.min(first_lost, length)];
  /** @type {[string, number, string][]} */
  const all = [
    ["winnable", won, "✓ Winnable"],
    losing_move ? ["turn", 1, `✗ ${losing_move}`] : ["unknown", lost - won, "? Unknown"],
    ["unwinnable", length - lost, "✗ Unwinnable"],
  ];
  return all.filter(([, moves]) => moves > 0);
}

/** @param {BoardView} board */
export function mountReview(board) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const stop = () => clearTimeout(timer);
  const seek = (/** @type {number} */ ply) => board.send("review_seek", { ply });
  /** Each step waits for the last, and anything else that is put on show ends the playing. */
  const playSavingLine = async (step = 0) => {
    stop();
    const { ok } = await board.send("saving_line", { step });
    timer = setTimeout(() => {
      const review = finishedReview(assistOf(board));
      const goesOn = review?.saving_step === step && step < review.key_moves;
      if (ok && goesOn && !board.hand.held) playSavingLine(step + 1);
    }, SAVING_PACE);
  };
  board.signal.addEventListener("abort", stop);

  const scrubber = new Scrubber("Place in the game", seek);
  const summary = h("p.cw-outcome");
  const why = h("p");
  const showLine = button("Show the saving line", () => playSavingLine(), {
    title: "Play it up to the move that matters, and keep it as a side line",
  });
  const onlyText = h("p.cw-muted");
  const onlyMoves = h("div.cw-row");
  let listed = "";
  const saving = h("ul.cw-saving");
  const savingTitle = h("summary.cw-muted", { tabindex: 0 });
  const alternatives = h("details", null, savingTitle, saving);
  const band = h("div.cw-band", { "aria-hidden": true });
  const timeline = h("div.cw-timeline", null, band, scrubber.slider);
  const chip = h("span");
  const place = h("span.cw-news");
  const retry = button("Try again from here", () => board.send("try_again"), { primary: true });
  const longer = thinkLongerButton(board);
  const details = h(
    "div.cw-stack",
    null,
    h("div.cw-row.cw-transport", null, scrubber.back, scrubber.forward, timeline),
    h("div.cw-row", null, chip, place),
    retry,
  );
  const page = previewPage(
    board,
    "Review",
    "Close review",
    summary,
    why,
    showLine,
    longer,
    details,
    onlyText,
    onlyMoves,
    alternatives,
  );
  board.key("g", "Review the game, or close the review", () =>
    board.send(assistOf(board).review ? "close_preview" : "review"),
  );

  const announce = announcer(board);
  onAssist(board, (assist) => {
    const { review, hint, compiling } = assist;
    const ready = finishedReview(assist);
    page.show(review);
    show(details, ready?.length);
    show(longer, ready?.unsettled);
    board.draw("review", hint ? null : (ready?.overlay ?? null));
    const text = ready?.text ?? (compiling ? COMPILING : "Going through the game…");
    const moves = ready?.saving ?? [];
    const more = ready?.undecided ? ` (${ready.undecided} more unknown)` : "";
    const lead = ready?.losing_move ? `What would have kept it${more}` : "";
    setText(summary, text);
    for (const [element, words] of /** @type {const} */ ([
      [why, ready?.why],
      [onlyText, ready?.only_moves_text],
    ])) {
      setText(element, words ?? "");
      show(element, words);
    }
    show(showLine, ready?.key_moves);
    const moments = ready?.only_moves ?? [];
    show(onlyMoves, moments.length);
    // Making the buttons afresh would take the focus from the one just pressed.
    if (listed !== `${moments}`) {
      listed = `${moments}`;
      onlyMoves.replaceChildren(
        ...moments.map(([number, found]) =>
          button(`${found ? "✓" : "✗"} ${number}`, () => seek(number - 1), {
            title: `Move ${number}: you ${found ? "found" : "missed"} the only move`,
          }),
        ),
      );
    }
    setText(savingTitle, lead);
    saving.replaceChildren(...moves.map((move) => h("li", null, move)));
    show(alternatives, lead);
    announce(ready ? `${text} ${ready.why} ${lead && `${lead}:`} ${moves.join("; ")}` : "");
    if (!ready) return;

    const { ply, length, verdict, played, saving_step } = ready;
    band.replaceChildren(
      ...stretches(ready).map(([kind, size, label]) =>
        h(`div.cw-${kind}`, { style: `flex:${size}` }, h("span", null, label)),
      ),
      ...moments.map(([number]) => h("i", { style: `left:${((number - 0.5) / length) * 100}%` })),
    );
    const aside = saving_step !== null;
    let words = played ? `Before move ${ply + 1}: ${played}` : "The position now";
    if (aside) words = played ? `Saving line: ${played}` : "The saving line has kept the win";
    const [label, colour] = VERDICTS[verdict];
    setText(place, words);
    setText(chip, label);
    chip.className = `cw-chip ${colour}`;
    enable(retry, played || aside);
    scrubber.update(ply, length, `${words}, ${verdict}`);
  });
  return scrubber;
}
