/** @import { Options } from "../types.js" */
/** @import { BoardView } from "../board.js" */
import { button, checkbox, h, setText, show } from "../dom.js";
import { CELL_KEY, TABLE_KEYS } from "../input/keyboard.js";
import { capital } from "../speech.js";

const HELP_ICON = "M12 21a9 9 0 1 0-.01 0M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2Q12 12.4 12 13.5M12 16.8v.1";
const OPTIONS_ICON = "M4 7h9m4 0h3M4 17h3m4 0h9M15 9a2 2 0 1 0-.01 0M9 19a2 2 0 1 0-.01 0";
const FULL_SCREEN_ICON = "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5";

/** @type {[Exclude<keyof Options, "animation">, string, boolean][]} Each option's name and label, and whether every board offers it. */
const OPTIONS = [
  ["one_tap", "One tap makes a card's obvious move", false],
  ["auto_play", "Play safe cards automatically", false],
  ["drag_sequences", "Drag sequences through empty rows", false],
  ["four_colour", "Four-colour deck", true],
  ["large_indices", "Large indices", true],
];

/** @param {BoardView} board */
export function mountMenus(board) {
  board.toolbar.append(
    h("div.cw-row.cw-menus", null, helpSheet(board), optionsSheet(board), fullScreenButton(board)),
  );
}

/** @param {BoardView} board */
function fullScreenButton({ frame }) {
  const isFull = () => frame.matches(":fullscreen");
  const toggle = () => (isFull() ? document.exitFullscreen() : frame.requestFullscreen());
  const control = button("Full screen", toggle, { icon: FULL_SCREEN_ICON, iconOnly: true });
  frame.addEventListener("fullscreenchange", () =>
    control.setAttribute("aria-pressed", `${isFull()}`),
  );
  // iPhones, and frames that the host has not allowed it, have no full screen.
  return document.fullscreenEnabled && control;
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
      ...[...TABLE_KEYS, ...(snapshot.cells.length ? [CELL_KEY] : []), ...added].flatMap(
        ([key, label]) => [h("span", null, h("kbd", null, key)), h("span", null, label)],
      ),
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
  const speed = h(
    "select",
    { onchange: () => board.send("option", { option: "animation", value: speed.value }) },
    ...["slow", "normal", "fast", "off"].map((value) => h("option", { value }, capital(value))),
  );
  board.onSnapshot(({ options }) => {
    speed.value = options.animation;
  });
  labels.push(h("label.cw-check", null, "Animation", speed));
  if (board.snapshot.dealing) board.slots.menu.append(snippetCopier(board));
  return board.sheets.add("Options", OPTIONS_ICON, "right", ...labels, board.slots.menu);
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
      board.sheets.close();
      board.say("Copied. Paste it into a cell to rebuild this game.", "good");
    } catch {
      // Pages that are not served securely, and some frames, have no clipboard.
      show(code, true);
      code.select();
      board.say("The browser would not copy it. The code is selected: press Ctrl+C.");
    }
  };
  board.onSnapshot(() => board.sheets.open || show(code, false));
  return h("div.cw-stack", null, button("Copy game as Python", copy), code);
}
