/** @import { BoardView } from "../board.js" */
import { button, enable, h } from "../dom.js";

const CONTROLS = [
  { command: "undo", label: "Undo", key: "u", icon: "M9 14 4 9l5-5M4 9h10a5.5 5.5 0 0 1 0 11h-3" },
  { command: "redo", label: "Redo", key: "r", icon: "m15 14 5-5-5-5M20 9H10a5.5 5.5 0 0 0 0 11h3" },
  { command: "restart", label: "Restart", icon: "M4 4v5h5M4.6 9A8 8 0 1 1 4 13" },
];

/** @param {BoardView} board */
export function mountHistory(board) {
  const group = h("div.cw-row.cw-history");
  for (const { command, label, key, icon } of CONTROLS) {
    if (!board.snapshot.controls.includes(command)) continue;
    const title = key ? `${label} (${key.toUpperCase()})` : label;
    // While a position is set up, Undo takes back an edit.
    const send = () => board.send(board.snapshot.mode.name === "editing" ? "edit_undo" : command);
    const control = button(label, send, {
      icon,
      title,
      iconOnly: true,
      repeats: true,
    });
    if (key) board.key(key, label, () => control.click());
    board.onSnapshot(({ ply, plies, previewing, mode }) =>
      enable(
        control,
        mode.name === "editing"
          ? command === "undo" && mode.edits
          : previewing || (command === "redo" ? ply < plies : ply > 0),
      ),
    );
    group.append(control);
  }
  board.toolbar.append(group);
}
