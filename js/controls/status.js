/** @import { Snapshot, Tone } from "../types.js" */
/** @import { BoardView } from "../board.js" */
import { button, h, setText, show } from "../dom.js";
import { capital, counted } from "../speech.js";

const WELCOME = "Drag a card, or click it and then where it goes.";
const STUCK = "Stuck: no move is left.";

/** The line under the table, the banner for a win, and the voice for screen readers. */
export class StatusLine {
  /** @param {BoardView} board */
  constructor(board) {
    this.counter = h("span.cw-counter");
    this.grade = h("span.cw-grade", { title: "How hard this deal is" });
    this.message = h("span.cw-message");
    this.voice = h("div.cw-sr", { role: "log", "aria-live": "polite" });
    this.score = h("span");
    this.banner = h("div.cw-banner", null, h("strong", null, "You won!"), this.score);
    this.finish = button("Finish", () => board.send("finish"), {
      primary: true,
      title: "Play the remaining cards up",
    });
    /** @type {HTMLElement} */
    this.element = h(
      "div.cw-status",
      null,
      h(
        "div.cw-status-line",
        null,
        this.counter,
        this.grade,
        this.message,
        this.finish,
        board.slots.status,
      ),
      this.voice,
    );
    board.stage.append(this.banner);
    /** @type {[string, Tone]} What the line says when there is no news. */
    this.standing = ["", "info"];
    this.news = "";
    /** @type {Tone} */
    this.tone = "info";
    /** While a press waits for Python: why it does. No other words replace these. */
    this.wait = "";
    this.notice = 0;
    this.finishable = false;
    board.onSnapshot((snapshot) => this.update(snapshot));
  }

  /** @param {Snapshot} snapshot */
  update(snapshot) {
    const { ply, counter, notice, finishable, previewing } = snapshot;
    const status = previewing ? "playing" : snapshot.status;
    const standing = standingText(snapshot);
    if (standing[0] !== this.standing[0] && standing[0] !== WELCOME) this.announce(standing[0]);
    if (finishable && !this.finishable) this.announce("The rest is mechanical: Finish is offered.");
    this.standing = standing;
    this.finishable = finishable;
    setText(this.counter, counter == null ? "Setting up" : counted(counter, "move"));
    const grade = snapshot.dealing?.grade;
    setText(this.grade, grade ? `${capital(grade)} deal` : "");
    setText(this.score, counted(ply, "move"));
    show(this.banner, status === "won");
    show(this.finish, finishable);
    this.element.classList.toggle("cw-stuck", status === "stuck");
    if (notice && notice.id !== this.notice) {
      this.notice = notice.id;
      this.say(notice.text, notice.tone);
    } else if (!this.news) this.say("");
  }

  /**
   * @param {string} text
   * @param {Tone} [tone]
   */
  say(text, tone = "info") {
    this.news = text;
    this.tone = tone;
    this.drawMessage();
    this.announce(text);
  }

  /** @param {string} reason Why a press has not been answered yet, or "" once it has. */
  showWait(reason) {
    if (reason === this.wait) return;
    this.wait = reason;
    this.drawMessage();
    this.announce(reason);
  }

  drawMessage() {
    const { wait, news, tone, standing } = this;
    const stuck = standing[0].startsWith(STUCK) ? `${STUCK} ` : "";
    const [words, colour] = wait ? [wait, "warn"] : news ? [stuck + news, tone] : standing;
    setText(this.message, words);
    this.message.className = `cw-message cw-${colour}`;
  }

  /**
   * A log reads out each line that is added, even one that repeats the last.
   * @param {string} text
   */
  announce(text) {
    if (!text) return;
    this.voice.append(h("p", null, text));
    if (this.voice.children.length > 5) this.voice.firstChild.remove();
  }
}

/**
 * @param {Snapshot} snapshot
 * @returns {[string, Tone]}
 */
function standingText({ status, ply, plies, previewing, mode, dealing, watch }) {
  if (mode.name === "editing") return [mode.flaw, "bad"];
  if (previewing) return ["", "info"];
  if (dealing?.searching) return ["Looking for a winnable deal…", "info"];
  if (status === "playing") return [dealing && !plies && !watch ? WELCOME : "", "info"];
  if (status === "won") return [`Won in ${counted(ply, "move")}.`, "good"];
  const advice = ply ? " Undo to try another way." : dealing ? " Try a new deal." : "";
  return [STUCK + advice, "bad"];
}
