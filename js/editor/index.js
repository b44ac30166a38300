/** @import { BoardView } from "../board.js" */
import { button, fillMenu, h, setText, show } from "../dom.js";
import { BoardText } from "./board-text.js";
import { FreeHand } from "./free-hand.js";
import { RowTyping } from "./typing.js";

/** @type {Record<string, string>} */
const LAYOUTS = {
  rows: "A line is a row",
  columns: "Piles hang downwards",
  wings: "As the table looks",
};

/**
 * Setting up a position: by moving any card anywhere, by typing a row, or by pasting a board.
 * The draft is only on show until the player accepts it.
 * @param {BoardView} board
 */
export function mountEditor(board) {
  const playing = board.hand;
  const arranging = new FreeHand(
    () => board.snapshot,
    playing.listeners,
    (edit) => board.send("edit_move", edit),
  );
  const typing = new RowTyping(board);
  const text = new BoardText(board);
  const accept = async () => {
    if ((await typing.enterAll()) && (await text.isSettled())) board.send("edit_accept");
  };
  const startOver = async () => {
    text.reset("");
    await board.send("edit_reset");
    typing.open();
    typing.forget();
  };
  const layout = h("select", { "aria-label": "Layout", onchange: () => text.read(layout.value) });
  const doubt = h("label.cw-stack.cw-warn", null, "This text can be read in several ways:", layout);
  const instruction = h("p");
  board.panel.addModePage(
    "editing",
    "Set up",
    "Back to my game",
    instruction,
    typing.element,
    button("Play this position", accept, { primary: true }),
    doubt,
    text.element,
    h(
      "div.cw-row",
      null,
      button("Read text", () => text.read()),
      button("Start over", startOver, { title: "Back to the position of your game" }),
    ),
  );
  const open = () => {
    board.sheets.close();
    board.send("edit");
  };
  board.slots.menu.prepend(button("Set up a position", open));

  let shownGame = board.snapshot.title;
  board.onSnapshot(({ mode, rowWord, title }) => {
    const wasOpen = board.hand === arranging;
    board.useHand(mode.name === "editing" ? arranging : playing);
    if (mode.name !== "editing") return;
    // Rows that were typed for another game may not exist in this one.
    if (title !== shownGame) typing.forget();
    shownGame = title;
    if (!wasOpen) {
      typing.open();
      text.reset(mode.unread);
      if (text.unread) text.read("", true);
    }
    setText(
      instruction,
      `Drag any card anywhere, or type a ${rowWord}'s cards, free card last, and press Enter.`,
    );
    typing.showRow();
    fillMenu(
      layout,
      mode.layouts.map((name) => [name, LAYOUTS[name]]),
      mode.layout,
    );
    show(doubt, mode.layouts.length > 1 && text.element.value);
  });
}
