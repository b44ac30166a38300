/** @import { BoardView } from "../../board.js" */
import { fillWhileShown } from "../../controls/on-show.js";
import { button, enable, focused, h, setText, show } from "../../dom.js";
import { cardLabel, counted } from "../../speech.js";
import { fileButtons } from "./files.js";

/**
 * @typedef {object} LoggedGame
 * @property {string} key
 * @property {string} game
 * @property {string} deal
 * @property {"playing" | "won" | "stuck"} status
 * @property {number} moves
 * @property {number | null} seconds
 * @property {boolean} helped
 * @property {string[]} cards The free cards at the start, if it has no deal number.
 * @property {number} restarted The moves that were undone, if it was left back at its start.
 * @property {"won" | "thrown away" | "unwinnable" | "unknown" | ""} outcome Empty if not to be told.
 * @property {boolean} played Whether it has a move. If not, it was only set up.
 * @property {boolean} present Whether it is the one on the table.
 */

/**
 * @typedef {object} GameList
 * @property {number} played
 * @property {number} won
 * @property {number} unaided The wins without help.
 * @property {number} streak
 * @property {boolean} kept Whether the user's folder has the games that were played by hand.
 * @property {string | null} file The name of the log's own.
 * @property {LoggedGame[]} recent
 */

const PATIENCE_MS = 15000;
const ENDINGS = { won: "Won in", stuck: "Stuck after", playing: "Left after" };
/** @type {Record<string, string | undefined>} */
const OUTCOMES = { "thrown away": "winnable", unwinnable: "unwinnable" };
const KEPT = "The games that you play by hand are kept for your next visit.";
const UNKEPT = "These are in no file, so running the cell again can lose them.";

/**
 * The Games tab, and the status line's ways back to a game.
 * @param {BoardView} board
 */
export function mountGames(board) {
  const reopen = (/** @type {unknown} */ key) => board.send("reopen", { key });
  const back = button("Back to last game", () => reopen(board.snapshot.games?.back));
  const newer = button(
    "Load newer",
    () =>
      board.snapshot.autosave?.stale
        ? board.send("load_newer")
        : reopen(board.snapshot.games?.newer),
    { title: "This game has gone on elsewhere. Bring that version here" },
  );
  board.slots.status.prepend(back, newer);

  const [score, details] = [h("p.cw-title"), h("p.cw-muted")];
  const list = h("div.cw-games.cw-fill");
  const practise = button("", () => board.send("practise"));
  const tab = board.panel.addTab(
    "Games",
    h("div", null, score, details),
    list,
    practise,
    fileButtons(board),
  );
  board.onSnapshot(({ games, autosave, practice, previewing }) => {
    const outdated = autosave?.stale || games?.newer;
    show(back, games?.back && !previewing && !outdated);
    show(newer, outdated);
    show(practise, practice);
    enable(practise, !practice?.searching);
    setText(practise, practice?.searching ? "Looking for mistakes…" : "Learn from my mistakes");
  });

  let shown = "";
  const fill = (/** @type {GameList} */ answer) => {
    // A button must not be replaced between a press and its release.
    if (shown === JSON.stringify(answer)) return;
    shown = JSON.stringify(answer);
    const { played, won, unaided, streak, kept, file, recent } = answer;
    const hadFocus = list.contains(focused(list));
    setText(
      score,
      played
        ? `${won} of ${counted(played, "game")} won`
        : recent.length
          ? "No results yet"
          : "No games yet",
    );
    setText(details, won ? `${unaided} without help · ${streak} in a row` : "");
    const keeping = kept ? KEPT : file ? `Kept in ${file}.` : UNKEPT;
    list.replaceChildren(
      ...recent.map((game) => gameButton(game, () => reopen(game.key))),
      h("p.cw-muted", null, recent.length ? keeping : "Your games will be listed here."),
    );
    if (hadFocus) board.focus();
  };
  fillWhileShown(board, tab.element, "games", ({ games }) => games?.version, fill);
  // Python hears nothing when another kernel adds to the log, so the list is read again when the
  // player comes back to this board.
  const refresh = async () => {
    const reply = tab.element.offsetParent && (await board.channel.ask("games", {}, PATIENCE_MS));
    if (reply?.ok) fill(reply.result);
  };
  board.root.addEventListener("pointerenter", refresh);
  window.addEventListener("focus", refresh, { signal: board.signal });
}

/**
 * @param {LoggedGame} logged
 * @param {() => unknown} action
 */
function gameButton(logged, action) {
  const { key, game, deal, cards, status, seconds, helped, played, outcome, present } = logged;
  // Two set-ups may differ only in a buried card, so each has a name as well as its free cards.
  const name = deal ? `${game} #${deal}` : `${game}, set-up ${key.slice(0, 4)}`;
  const element = button(name, action, { title: "Go back to it" });
  const time =
    seconds && (seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`);
  const facts = [ending(logged), time, helped && "with help", played && OUTCOMES[outcome]];
  const tone = status === "won" ? "good" : "muted";
  if (cards.length) element.append(h("small", null, cards.map(cardLabel).join(" ")));
  element.append(h(`small.cw-${tone}`, null, facts.filter(Boolean).join(" · ")));
  if (present) element.setAttribute("aria-current", "true");
  return element;
}

/** @param {LoggedGame} game */
function ending({ status, moves, restarted, played, present }) {
  if (!played) return "Not yet played";
  if (restarted) return `Restarted after ${counted(restarted, "move")}`;
  if (present && status === "playing") return "On the table";
  return `${ENDINGS[status]} ${counted(moves, "move")}`;
}
