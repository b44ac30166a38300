/** @import { Board, Mark } from "../types.js" */
import { button, checkbox, h, setText, show } from "../dom.js";
import { COMPILING, crier, onAssist, panel, thinkLongerButton } from "./parts.js";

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
  const row = h("div.cw-row.cw-switches", null, liveLabel, rateLabel, tally, compiling, longer);
  const section = panel(board, "Analysis", row);
  row.append(review);

  const open = (/** @type {boolean} */ visible) => {
    show(section, visible);
    opener.setAttribute("aria-expanded", `${visible}`);
  };
  const opener = button("Analysis", () => open(!!section.hidden), {
    icon: "M4 20V11M10 20V4M16 20v-7M21 20H3",
    title: "Live verdict, move ratings and review",
    compact: true,
  });
  open(false);
  board.slots.tools.append(opener);
  const flip = (/** @type {HTMLInputElement} */ box, /** @type {string} */ name) => () => {
    open(true);
    box.click();
    board.announce(`${name} ${box.checked ? "on" : "off"}.`);
  };
  board.key("v", "Live verdict on or off", flip(live, "Live verdict"));
  board.key("m", "Move ratings on or off", flip(rate, "Move ratings"));

  const cry = crier(board);
  onAssist(board, (assist) => {
    const marks = assist.ratings ?? [];
    live.checked = assist.live;
    rate.checked = !!assist.ratings;
    board.draw("ratings", marks.length ? { marks } : null);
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
    cry(marks.length && !thinking ? `Moves: ${words.filter(Boolean).join(", ")}.` : "");
  });
}
