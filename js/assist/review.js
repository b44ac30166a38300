/** @import { Board } from "../types.js" */
/** @import { Review } from "./types.js" */
import { button, enable, h, setText, show } from "../dom.js";
import {
  announcer,
  COMPILING,
  onAssist,
  previewPage,
  thinkLongerButton,
  VERDICTS,
} from "./parts.js";
import { Scrubber } from "./scrubber.js";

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

/** @param {Board} board */
export function mountReview(board) {
  const scrubber = new Scrubber("Place in the game", (ply) => board.send("review_seek", { ply }));
  const summary = h("p");
  const saving = h("ul.cw-saving");
  const savingTitle = h("p.cw-muted");
  const alternatives = h("div", null, savingTitle, saving);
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
  const page = previewPage(board, "Review", "Close review", summary, longer, details, alternatives);
  board.key("g", "Review the game, or close the review", () =>
    board.send(board.snapshot.assist.review ? "close_preview" : "review"),
  );

  const announce = announcer(board);
  onAssist(board, ({ review, compiling }) => {
    const ready = review && !review.thinking ? review : null;
    page.show(review);
    show(details, ready?.length);
    show(longer, ready?.unsettled);
    board.draw("review", ready?.overlay ?? null);
    const text = ready?.text ?? (compiling ? COMPILING : "Going through the game…");
    const moves = ready?.saving ?? [];
    const more = ready?.undecided ? ` (${ready.undecided} more unknown)` : "";
    const lead = ready?.losing_move ? `What would have kept it${more}:` : "";
    setText(summary, text);
    setText(savingTitle, lead);
    saving.replaceChildren(...moves.map((move) => h("li", null, move)));
    show(alternatives, lead);
    announce(ready ? `${text} ${lead} ${moves.join("; ")}` : "");
    if (!ready) return;

    const { ply, length, verdict, played } = ready;
    band.replaceChildren(
      ...stretches(ready).map(([kind, size, label]) =>
        h(`div.cw-${kind}`, { style: `flex:${size}` }, h("span", null, label)),
      ),
    );
    const words = played ? `Before move ${ply + 1}: ${played}` : "The position now";
    const [label, colour] = VERDICTS[verdict];
    setText(place, words);
    setText(chip, label);
    chip.className = `cw-chip ${colour}`;
    enable(retry, played);
    scrubber.update(ply, length, `${words}, ${verdict}`);
  });
  return scrubber;
}
