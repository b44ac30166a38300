/** @import { Options } from "../types.js" */
/** @import { BoardView } from "../board.js" */
import { button, checkbox, h, setText, show } from "../dom.js";
import { TABLE_KEYS } from "../input/keyboard.js";

const HELP_ICON = "M12 21a9 9 0 1 0-.01 0M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2Q12 12.4 12 13.5M12 16.8v.1";
const OPTIONS_ICON = "M4 7h9m4 0h3M4 17h3m4 0h9M15 9a2 2 0 1 0-.01 0M9 19a2 2 0 1 0-.01 0";

/** @type {[keyof Options, string, boolean][]} Name, label, and whether every board offers it. */
const OPTIONS = [
  ["auto_play", "Play safe cards automatically", false],
  ["drag_sequences", "Drag sequences through empty rows", false],
  ["four_colour", "Four-colour deck", true],
  ["large_indices", "Large indices", true],
];

/** @param {BoardView} board */
export function mountMenus(board) {
  board.toolbar.append(h("div.cw-row.cw-menus", null, helpSheet(board), optionsSheet(board)));
}

/** @param {BoardView} board */
function helpSheet(board) {
  const title = h("p.cw-title");
  const rules = h("ul.cw-rules");
  const keys = h("div.cw-keys");
  const opener = board.sheets.add(
    "Rules and keys",
    HELP_ICON,
    "right",
    title,
    rules,
    h(
      "p.cw-muted",
      null,
      "Drag a card, or click it and then where it goes. Double-click to play it up.",
    ),
    h("p.cw-title", null, "Keys"),
    keys,
  );
  board.key("?", "Rules and keys", () => opener.click());
  let shown = "";
  board.onSnapshot((snapshot) => {
    if (shown === snapshot.title + board.keys.size) return;
    shown = snapshot.title + board.keys.size;
    setText(title, snapshot.title);
    rules.replaceChildren(...snapshot.rules.map((rule) => h("li", null, rule)));
    const added = [...board.keys].map(([key, { label }]) => [key.toUpperCase(), label]);
    keys.replaceChildren(
      ...[...TABLE_KEYS, ...added].flatMap(([key, label]) => [
        h("span", null, h("kbd", null, key)),
        h("span", null, label),
      ]),
    );
  });
  return opener;
}

/** @param {BoardView} board */
function optionsSheet(board) {
  const offered = OPTIONS.filter(
    ([name, , always]) => always || board.snapshot.controls.includes(name),
  );
  const labels = offered.map(([option, text]) => {
    const update = () => {
      box.checked = board.snapshot.options[option];
    };
    const [label, box] = checkbox(text, (value) =>
      board.send("option", { option, value }).then(update),
    );
    board.onSnapshot(update);
    return label;
  });
  const copier = !!board.snapshot.dealing && snippetCopier(board);
  return board.sheets.add("Options", OPTIONS_ICON, "right", ...labels, copier);
}

/** @param {BoardView} board */
function snippetCopier(board) {
  const code = h("textarea", {
    readonly: "",
    rows: 6,
    "aria-label": "Python for this game",
    hidden: "",
  });
  const copy = async () => {
    const { ok, result } = await board.send("snippet");
    if (!ok) return;
    code.value = result;
    try {
      await navigator.clipboard.writeText(result);
      board.say("Copied. Paste it into a cell to rebuild this game.", "good");
    } catch {
      // Pages that are not served securely, and some frames, have no clipboard.
      show(code, true);
      code.select();
      board.say("The browser would not copy it. The code is selected: press Ctrl+C.");
    }
  };
  board.onSnapshot(() => board.sheets.open || show(code, false));
  return h("div.cw-copy", null, button("Copy game as Python", copy), code);
}
