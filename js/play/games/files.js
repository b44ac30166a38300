/** @import { BoardView } from "../../board.js" */
import { button, h } from "../../dom.js";

/** A larger file would make a message over Jupyter's limit, which drops the connection. */
const LARGEST_FILE = 3e6;

/**
 * The buttons that bring a game in from a file, and take it out as one.
 * @param {BoardView} board
 * @returns {HTMLElement}
 */
export function fileButtons(board) {
  const chooser = h("input", {
    type: "file",
    hidden: "",
    onchange: () => {
      const [file] = chooser.files;
      // Without this, choosing the same file again would not count as a change.
      chooser.value = "";
      if (file) upload(board, file);
    },
  });
  return h(
    "div.cw-files",
    null,
    chooser,
    button("Download", () => download(board, "download", "application/json"), {
      title: "Download this game, with its side lines and notes",
    }),
    button("Share as a page", () => download(board, "share", "text/html"), {
      title: "Download a web page on which anyone can step through this game",
    }),
    button("Open…", () => chooser.click(), { title: "Open a saved game or a board's file" }),
  );
}

/**
 * @param {BoardView} board
 * @param {File} file
 */
function upload(board, file) {
  const { name } = file;
  if (file.size > LARGEST_FILE) return board.say(`${name} is over 3 MB. Use load().`, "bad");
  const reader = new FileReader();
  reader.onload = () =>
    board.send("open_file", { name, data: `${reader.result}`.split(",")[1] ?? "" });
  reader.onerror = () => board.say(`The browser could not read ${name}.`, "bad");
  reader.readAsDataURL(file);
}

/**
 * Has the browser save the file that Python gives in answer to the command.
 * @param {BoardView} board
 * @param {string} command
 * @param {string} type
 */
async function download(board, command, type) {
  const { result } = await board.send(command);
  if (!result) return;
  const href = URL.createObjectURL(new Blob([result.text], { type }));
  const link = h("a", { href, download: result.name, hidden: "" });
  // VS Code saves the file when it hears the click, which reaches it only from inside the page.
  document.body.append(link);
  link.click();
  link.remove();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
