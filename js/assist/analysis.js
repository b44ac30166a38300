/** @import { Board, Mark } from "../types.js" */
import { button, checkbox, h, setText, show } from "../dom.js";
import { isCell, isRow, pilesOf } from "../piles.js";
import { cardLabel, counted } from "../speech.js";
import { notable } from "../table/badges.js";
import { announcer, COMPILING, onAssist, thinkLongerButton } from "./parts.js";

/** @type {[Mark["mark"], string, string, string][]} Each mark's sign, colour and meaning. */
const MARKS = [
  ["good", "✓", "cw-good", "winning"],
  ["bad", "✗", "cw-bad", "losing"],
  ["unknown", "?", "cw-warn", "unknown"],
  ["thinking", "…", "cw-muted", "to go"],
];

/**
 * The switches for the live verdict and the ratings, and the way to a review.
 * @param {Board} board
 */
export function mountAnalysis(board) {
  const [liveLabel, live] = checkbox("Live verdict", (on) => board.send("live", { on }));
  const [rateLabel, rate] = checkbox("Rate moves", (on) => board.send("rate", { on }));
  const tally = h("span.cw-row.cw-tally");
  const counts = MARKS.map(([, , colour]) => tally.appendChild(h(`span.${colour}`)));
  const compiling = h("span.cw-muted", null, COMPILING);
  const longer = thinkLongerButton(board);
  const review = button("Review", () => board.send("review"), { title: "Review game (G)" });
  // A screen reader hears each rating with its pile.
  const moves = h("div.cw-rated", { "aria-hidden": true });
  const takingBack = h("p.cw-muted");
  const tab = board.panel.addTab(
    "Analysis",
    h("div.cw-row.cw-switches", null, liveLabel, rateLabel),
    review,
    compiling,
    tally,
    longer,
    moves,
    takingBack,
  );
  const flip = (/** @type {HTMLInputElement} */ box, /** @type {string} */ name) => () => {
    tab.show(true);
    box.click();
    board.announce(`${name} ${box.checked ? "on" : "off"}.`);
  };
  board.key("v", "Live verdict on or off", flip(live, "Live verdict"));
  board.key("m", "Move ratings on or off", flip(rate, "Move ratings"));

  const announce = announcer(board);
  onAssist(board, (assist, snapshot) => {
    const marks = assist.ratings ?? [];
    live.checked = assist.live;
    rate.checked = !!assist.ratings;
    board.draw("ratings", marks.length ? { marks } : null);
    const piles = pilesOf(snapshot);
    const listed = notable(marks);
    const rest = marks.length - listed.length;
    setText(takingBack, rest ? `Not shown: ${counted(rest, "way")} to take a card back.` : "");
    moves.replaceChildren(
      ...listed.map(({ from, to, count, mark }) => {
        const [, sign, colour] = MARKS.find(([kind]) => kind === mark) ?? MARKS[0];
        const card = cardLabel(piles[from][piles[from].length - count]);
        const target = isRow(to) ? to : isCell(to) ? "cell" : "up";
        return h("span", null, h(`b.${colour}`, null, sign), ` ${card} → ${target}`);
      }),
    );
    const totals = MARKS.map(([kind]) => marks.filter(({ mark }) => mark === kind).length);
    const [, , unknown, thinking] = totals;
    const words = MARKS.map(([, sign, , meaning], index) => {
      const text = totals[index] ? `${totals[index]} ${meaning}` : "";
      setText(counts[index], `${sign} ${text}`);
      show(counts[index], text);
      return text;
    });
    show(longer, unknown && assist.verdict !== "unknown");
    show(compiling, thinking && assist.compiling && !assist.verdict);
    announce(marks.length && !thinking ? `Moves: ${words.filter(Boolean).join(", ")}.` : "");
  });
  return tab;
}
