/** @import { Dealing } from "../types.js" */
/** @import { BoardView } from "../board.js" */
import { button, checkbox, fillMenu, focused, h, setText, show } from "../dom.js";
import { belongsToHost } from "../input/keyboard.js";
import { capital } from "../speech.js";

/**
 * The game, the deal number, and what a new deal should be like.
 * @param {BoardView} board
 */
export function mountDealing(board) {
  const state = () => /** @type {Dealing} */ (board.snapshot.dealing);
  let shownEpoch = -1;

  /** @param {object} values */
  const deal = async (values) => {
    board.sheets.close();
    const { ok } = await board.send("deal", values);
    // If the number was refused, the focus stays in its box so that it can be corrected.
    if (ok) board.focus();
    update();
  };
  const prefer = () =>
    board.send("prefer", { winnable_only: winnable.checked, difficulty: difficulty.value });

  const game = h("select.cw-game", {
    "aria-label": "Game",
    onchange: () => deal({ game: game.value }),
    // On a closed menu, an arrow or a letter would choose another game, and so deal, at once.
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (belongsToHost(event) || !/^(\S|Arrow.*|Page.*|Home|End)$/.test(event.key)) return;
      event.preventDefault();
      if (/Up|Down/.test(event.key)) game.showPicker?.();
    },
  });
  const number = h("input.cw-number", {
    "aria-label": "Deal number",
    title: "Type a deal number and press Enter",
    placeholder: "number",
    maxlength: 30,
    enterkeyhint: "go",
    onfocus: () => number.select(),
    onblur: () => update(),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key === "Enter") deal({ number: number.value });
    },
  });
  const [winnableLabel, winnable] = checkbox("Winnable deals only", () => {
    if (!winnable.checked) difficulty.value = "";
    prefer();
  });
  const difficulty = h("select", {
    onchange: () => {
      if (difficulty.value) winnable.checked = true;
      prefer();
    },
  });
  const difficultyLabel = h("label.cw-check", null, "Difficulty", difficulty);
  const stop = button("Stop", () => board.send("stop_dealing"), { title: "Stop looking" });
  const more = board.sheets.add(
    "New deal options",
    "m7 10 5 5 5-5",
    "left",
    winnableLabel,
    difficultyLabel,
  );
  const chosen = more.insertBefore(h("span.cw-chosen", { "aria-hidden": true }), more.firstChild);
  const split = h(
    "div.cw-split",
    null,
    button("New deal", () => deal({})),
    more,
  );
  board.toolbar.append(
    h("div.cw-row.cw-dealing", null, game, h("label.cw-deal", null, "#", number)),
    split,
  );
  board.slots.status.before(stop);

  function update() {
    const { games, difficulties, ...now } = state();
    fillMenu(
      game,
      games.map((name) => [name, name]),
      now.game,
    );
    const grades = difficulties.map((name) => [name, capital(name)]);
    fillMenu(difficulty, [["", "Any"], ...grades], now.difficulty);
    // Only another deal may overwrite what the player is typing.
    if (focused(number) !== number || shownEpoch !== board.snapshot.epoch)
      number.value = now.number;
    shownEpoch = board.snapshot.epoch;
    winnable.checked = now.winnable_only;
    setText(chosen, capital(now.difficulty));
    show(difficultyLabel, difficulties.length);
    show(stop, now.searching);
  }
  board.onSnapshot(update);
}
