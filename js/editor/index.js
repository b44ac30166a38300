/** @import { BoardView } from "../board.js" */
import { button, fillMenu, focused, h, setText, show } from "../dom.js";
import { capital, cardLabel } from "../speech.js";
import { FreeHand } from "./free-hand.js";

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
  const row = h("select", { "aria-label": "Row to fill", onchange: () => showRow(true) });
  const cards = h("input.cw-grow", {
    "aria-label": "Its cards, free card last",
    autocapitalize: "characters",
    spellcheck: false,
    enterkeyhint: "next",
    maxlength: 1000,
    onfocus: () => cards.select(),
    onkeydown: async (/** @type {KeyboardEvent} */ { key, shiftKey }) => {
      if (key !== "Enter" || shiftKey) return;
      const { ok } = await board.send("edit_row", { row: row.value, cards: cards.value });
      if (!ok) return;
      row.selectedIndex = (row.selectedIndex + 1) % row.length;
      showRow(true);
      cards.select();
    },
  });
  const text = h("textarea.cw-fill", {
    "aria-label": "Board text",
    placeholder: "Or paste a whole board here",
    spellcheck: false,
    wrap: "off",
    onpaste: () => setTimeout(read),
  });
  const read = (layout = "") => board.send("edit_paste", { text: text.value, layout });
  const layout = h("select", { "aria-label": "Layout", onchange: () => read(layout.value) });
  const doubt = h("label.cw-stack.cw-warn", null, "This text can be read in several ways:", layout);
  const instruction = h("p");
  const page = board.panel.addPage(
    "Set up",
    { label: "Back to my game", action: () => board.send("edit_close") },
    instruction,
    h("div.cw-row.cw-typing", null, row, cards),
    text,
    doubt,
    h(
      "div.cw-row",
      null,
      button("Read text", () => read()),
      button("Start over", () => board.send("edit_reset"), {
        title: "Back to the position of your game",
      }),
    ),
    button("Play this position", () => board.send("edit_accept"), { primary: true }),
  );
  const open = () => {
    board.sheets.close();
    board.send("edit");
  };
  board.slots.menu.prepend(button("Set up a position", open));

  /** @param {boolean} always Even over what is being typed. */
  function showRow(always) {
    if (always || focused(cards) !== cards) {
      cards.value = board.snapshot.rows[row.selectedIndex].map(cardLabel).join(" ");
    }
  }

  board.onSnapshot(({ editor, rows, rowWord }) => {
    page.show(editor);
    board.useHand(editor ? arranging : playing);
    if (!editor) return;
    setText(
      instruction,
      `Drag any card anywhere, or type a ${rowWord}'s cards, free card last, and press Enter.`,
    );
    const names = rows.map((_, index) => [`${index + 1}`, `${capital(rowWord)} ${index + 1}`]);
    fillMenu(row, names, +row.value <= rows.length ? row.value || "1" : "1");
    showRow(false);
    fillMenu(
      layout,
      editor.layouts.map((name) => [name, LAYOUTS[name]]),
      editor.layout,
    );
    show(doubt, editor.layouts.length > 1);
  });
}
