/** @import { BoardView } from "../board.js" */
import { button, checkbox, h, setText, show } from "../dom.js";
import { counted } from "../speech.js";
import { notable, placeBadges } from "../table/badges.js";
import { announcer, thinkLongerButton } from "./parts.js";
import { MARKS, RatedMoves } from "./rated-moves.js";

/**
 * The switches for the live verdict and the ratings, and the way to a review.
 * @param {BoardView} board
 * @param {() => Promise<unknown>} pause Stops whatever is moving the cards.
 */
export function mountAnalysis(board, pause) {
  const [liveLabel, live] = checkbox("Live verdict", (on) => board.send("live", { on }));
  const [rateLabel, rate] = checkbox("Rate moves", (on) => board.send("rate", { on }));
  const tally = h("span.cw-row.cw-tally");
  const longer = thinkLongerButton(board);
  const review = button("Review", () => pause().then(() => board.send("review")), {
    title: "Review game (G)",
  });
  const moves = new RatedMoves();
  const takingBack = h("p.cw-muted");
  const tab = board.panel.addTab(
    "Analysis",
    h("div.cw-row.cw-switches", null, liveLabel, rateLabel),
    h("div.cw-row.cw-choices-row", null, review, longer),
    tally,
    moves.element,
    mixedNote(board),
    takingBack,
  );
  board.key("v", "Live verdict on or off", () => {
    tab.show(true);
    live.click();
    board.announce(`Live verdict ${live.checked ? "on" : "off"}.`);
  });
  board.key("m", "Move ratings on or off", () => {
    // Any position on show can be rated, so the key does not lead out of a solution or a review.
    if (board.snapshot.previewing) pause();
    else tab.show(true);
    rate.click();
    board.announce(`Move ratings ${rate.checked ? "on" : "off"}.`);
  });

  const announce = announcer(board);
  board.onSnapshot(({ ratings, verdict }) => {
    const marks = ratings ?? [];
    live.checked = !!verdict?.live;
    rate.checked = !!ratings;
    board.draw("ratings", marks.length ? { marks } : null);
    const listed = notable(marks);
    const rest = marks.length - listed.length;
    setText(takingBack, rest ? `Not shown: ${counted(rest, "way")} to take a card back.` : "");
    moves.show(listed);
    const totals = Object.entries(MARKS).flatMap(([kind, [sign, colour, meaning]]) => {
      const total = listed.filter(({ mark }) => mark === kind).length;
      return total ? { sign, colour, words: `${total} ${meaning}` } : [];
    });
    tally.replaceChildren(
      ...totals.map(({ sign, colour, words }) => h(`span.${colour}`, null, `${sign} ${words}`)),
    );
    show(longer, listed.some(({ unsettled }) => unsettled) && verdict?.now !== "unknown");
    const rated = listed.length && listed.every(({ mark }) => mark !== "thinking");
    announce(rated ? `Moves: ${totals.map(({ words }) => words).join(", ")}.` : "");
  });
  return tab;
}

/**
 * The note that explains the mark for a card whose moves differ. Whether a card wears that mark
 * depends on the room that it has, so the note follows the table's size too.
 * @param {BoardView} board
 */
function mixedNote(board) {
  const note = h("p.cw-muted");
  const update = () => {
    const { layout, pack, piles } = board.renderer;
    const badges = placeBadges(layout, pack.printing, piles, board.snapshot.ratings ?? [], null);
    const mixed = badges.find(({ mark }) => mark === "mixed");
    const look = mixed?.tinted ? "is amber" : "wears ±";
    setText(note, `A card ${look} if only some of its moves win. Pick it up to see which.`);
    show(note, mixed);
  };
  const resizes = new ResizeObserver(update);
  resizes.observe(board.renderer.canvas);
  board.signal.addEventListener("abort", () => resizes.disconnect());
  board.onSnapshot(update);
  return note;
}
