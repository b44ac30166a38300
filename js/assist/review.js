/** @import { BoardView } from "../board.js" */
/** @import { LineControls, Review } from "./types.js" */
import { button, enable, h, setText, show } from "../dom.js";
import { announcer, showVerdict, thinkLongerButton } from "./parts.js";
import { Playback } from "./playback.js";
import { Scrubber } from "./scrubber.js";

/** The wait between the moves of a saving line, in ms. */
const SAVING_PACE = 1100;

/**
 * The stretches of the timeline, each with its kind, its length in moves and its label.
 * @param {Pick<Review, "length" | "last_winnable" | "first_lost" | "losing_move" | "won">} review
 * @returns {[string, number, string][]}
 */
export function stretches({ length, last_winnable, first_lost, losing_move, won }) {
  const [kept, lost] = [Math.max(last_winnable, 0), Math.min(first_lost, length)];
  /** @type {[string, number, string][]} */
  const all = [
    ["winnable", kept, won ? "✓ Won" : "✓ Winnable"],
    losing_move ? ["turn", 1, `✗ ${losing_move}`] : ["unknown", lost - kept, "? Unknown"],
    ["unwinnable", length - lost, "✗ Unwinnable"],
  ];
  return all.filter(([, moves]) => moves > 0);
}

/**
 * Whether the position on show comes after the losing move, so that no retry from it could win.
 * @param {Review} review
 */
const isPastTheLoss = ({ ply, losing_move }) => !!losing_move && ply >= losing_move;

/**
 * What the position on show is, in words.
 * @param {Review} review
 */
function placeInWords({ ply, losing_move, saving_step, coming }) {
  if (saving_step != null) return coming ? `Next: ${coming}` : "The saving line has kept the win";
  if (ply === losing_move) return `After move ${ply}, which lost`;
  return coming ? `Before move ${ply + 1}: ${coming}` : "The position now";
}

/**
 * The page of the review mode.
 * @param {BoardView} board
 * @param {() => Promise<unknown>} pause Stops whatever is moving the cards.
 * @param {(command: string) => unknown} openSolution
 * @returns {() => LineControls | null} The controls of the line on show, while there is one.
 */
export function mountReview(board, pause, openSolution) {
  const review = () =>
    (board.snapshot.mode.name === "review" && board.snapshot.mode.review) || null;
  const inSavingLine = () => review()?.saving_step != null;
  const seek = (/** @type {number} */ ply) => board.send("review_seek", { ply });
  const seekInSavingLine = (/** @type {number} */ step) => board.send("saving_line", { step });
  const scrubber = new Scrubber("Place in the game", seek);
  const playback = new Playback(
    board,
    "Place in the saving line",
    seekInSavingLine,
    () => SAVING_PACE,
  );

  const switchLine = async () => {
    playback.setPlaying(false);
    summary.parentElement.scrollTop = 0;
    if (inSavingLine()) seek(review()?.losing_move ?? 0);
    else if ((await seekInSavingLine(0)).ok) playback.setPlaying(true);
  };
  const tryAgain = async () => {
    const shown = review();
    playback.setPlaying(false);
    if (shown && isPastTheLoss(shown) && !(await seek(shown.last_winnable)).ok) return;
    board.send("take_over");
  };
  const summary = h("p.cw-outcome");
  const why = h("p");
  const retry = button("", tryAgain);
  const lineButton = button("", switchLine);
  const shorter = button("Watch the shorter win", () => openSolution("shorter_win"), {
    primary: true,
    title: "Play it from the start; your game is kept",
  });
  const longer = thinkLongerButton(board);
  const band = h("div.cw-band", { "aria-hidden": true });
  const gameLine = h(
    "div.cw-row.cw-transport",
    null,
    scrubber.back,
    scrubber.forward,
    h("div.cw-timeline", null, band, scrubber.slider),
  );
  const savingLine = h(
    "div.cw-row.cw-transport",
    null,
    playback.scrubber.back,
    playback.scrubber.forward,
    playback.button,
  );
  const chip = h("span");
  const place = h("span.cw-news");
  const placeRow = h("div.cw-row", null, chip, place);
  const [onlyMoves, showOnlyMoves] = onlyMovesPart(seek);
  const saving = h("ul.cw-saving");
  const savingTitle = h("summary.cw-muted", { tabindex: 0 });
  const alternatives = h("details", null, savingTitle, saving);
  board.panel.addModePage(
    "review",
    "Review",
    "Close review",
    summary,
    why,
    savingLine,
    h("div.cw-row.cw-choices-row", null, shorter, retry, lineButton, longer),
    gameLine,
    placeRow,
    onlyMoves,
    alternatives,
  );
  board.key("g", "Review the game, or close the review", async () => {
    await pause();
    board.send(board.snapshot.mode.name === "review" ? "leave" : "review");
  });

  const announce = announcer(board);
  board.onSnapshot(({ hint, ratings, status }) => {
    const shown = review();
    const aside = inSavingLine();
    if (!aside && playback.playing) playback.setPlaying(false);
    // Ratings put their own marks on the same cards.
    const overlay = shown && (ratings ? { ...shown.overlay, marks: [] } : shown.overlay);
    board.draw("review", hint ? null : overlay);
    const text = shown?.text ?? "Going through the game…";
    setText(summary, aside ? `The saving line, in place of move ${shown?.losing_move}.` : text);
    // The explanation describes the position after the losing move, so it fades beside any other.
    setText(why, shown?.why ?? "");
    why.className = shown?.ply === shown?.losing_move ? "" : "cw-muted";
    show(why, shown?.why && !aside);
    show(retry, shown?.length && shown.last_winnable >= 0);
    retry.classList.toggle("cw-primary", !shown?.shorter_win);
    show(shorter, shown?.shorter_win);
    show(lineButton, shown?.key_moves);
    show(longer, shown?.unsettled);
    show(gameLine, shown?.length && !aside);
    show(savingLine, aside);
    show(placeRow, shown?.length);
    showOnlyMoves(shown);
    const moves = shown?.saving ?? [];
    const more = shown?.undecided ? ` (${shown.undecided} more unknown)` : "";
    const lead = shown?.losing_move
      ? `What would have kept it, in place of move ${shown.losing_move}${more}`
      : "";
    setText(savingTitle, lead);
    saving.replaceChildren(...moves.map((move) => h("li", null, move)));
    show(alternatives, lead);
    announce(shown ? `${text} ${shown.why} ${lead && `${lead}:`} ${moves.join("; ")}` : "");
    if (!shown) return;

    const { ply, length, verdict, only_moves } = shown;
    band.replaceChildren(
      ...stretches(shown).map(([kind, size, label]) =>
        h(`div.cw-${kind}`, { style: `flex:${size}` }, h("span", null, label)),
      ),
      ...only_moves.map(([number]) =>
        h("i", { style: `left:${((number - 0.5) / length) * 100}%` }),
      ),
    );
    const words = placeInWords(shown);
    setText(place, words);
    const standing = status === "won" ? "won" : verdict;
    showVerdict(chip, standing);
    const past = isPastTheLoss(shown);
    setText(retry, past ? `Try move ${shown.losing_move} again` : "Try again from here");
    enable(retry, past || ply < length);
    setText(lineButton, aside ? "Back to the review" : "Show the saving line");
    lineButton.title = aside
      ? ""
      : "Play it up to the move that matters, and keep it as a side line";
    scrubber.update(ply, length, `${words}, ${standing}`);
    playback.scrubber.update(shown.saving_step ?? 0, shown.key_moves, words);
  });
  return () => {
    if (inSavingLine()) return { scrubber: playback.scrubber, playback };
    return review()?.length ? { scrubber } : null;
  };
}

/**
 * The moments at which only one move kept the win, each as a button that goes there.
 * @param {(ply: number) => unknown} seek
 * @returns {[HTMLElement, (review: Review | null) => void]} The element, and what updates it.
 */
function onlyMovesPart(seek) {
  const words = h("p.cw-muted");
  const buttons = h("div.cw-row");
  const element = h("div.cw-stack", null, words, buttons);
  let listed = "";
  const update = (/** @type {Review | null} */ review) => {
    const moments = review?.only_moves ?? [];
    setText(words, review?.only_moves_text ?? "");
    show(element, review?.only_moves_text);
    // Making the buttons afresh would take the focus from the one just pressed.
    if (listed === `${moments}`) return;
    listed = `${moments}`;
    buttons.replaceChildren(
      ...moments.map(([number, found]) =>
        button(`${found ? "✓" : "✗"} ${number}`, () => seek(number - 1), {
          title: `Move ${number}: you ${found ? "found" : "missed"} the only move`,
        }),
      ),
    );
  };
  return [element, update];
}
