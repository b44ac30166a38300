/** @import { Place } from "./story.js" */
/** @import { Viewer } from "./viewer.js" */
import { VERDICTS } from "../assist/parts.js";
import { button, h, setText, show } from "../dom.js";
import { cardLabel } from "../speech.js";

const ENDINGS = { won: "The game is won.", stuck: "No move is left." };

/** What there is to say about the position on show, and the side lines that leave from it. */
export class Caption {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    /** @type {HTMLElement} */
    this.move = h("span");
    /** @type {HTMLElement} */
    this.verdict = h("span");
    /** @type {HTMLElement} */
    this.note = h("p.cw-remark");
    /** @type {HTMLElement} */
    this.words = h(
      "div.cw-stack",
      null,
      h("div.cw-said", null, this.verdict, this.move),
      this.note,
    );
    /** @type {HTMLElement} */
    this.forks = h("div.cw-row");
    /** @type {HTMLElement} A long note scrolls, so the keyboard must be able to reach it. */
    this.element = h(
      "div.cw-caption.cw-stack",
      { role: "group", "aria-label": "This position", tabindex: 0 },
      this.words,
      this.forks,
    );
  }

  update() {
    const { story, place, line, transport } = this.viewer;
    const { number, ply, move } = place;
    // A screen reader could not keep up with a line that is playing.
    this.words.setAttribute("aria-live", transport.playing ? "off" : "polite");
    const played = move ? `${place.line ? "Side line, move" : "Move"} ${ply}: ${move.words}.` : "";
    setText(this.move, `${played || "The start."} ${ENDINGS[story.endings[number]] ?? ""}`.trim());

    // A game that has been won says so, and needs no verdict.
    const verdict = story.endings[number] !== "won" && VERDICTS[story.verdicts[number]];
    const [label, colour] = verdict || ["", ""];
    setText(this.verdict, label);
    this.verdict.className = `cw-chip ${colour}`;
    show(this.verdict, label);

    const note = this.noteOn(place);
    setText(this.note, note);
    show(this.note, note);

    const others = place.children.filter((child) => child !== line[ply + 1]);
    this.forks.replaceChildren(...others.map((child) => this.forkButton(child)));
    for (const each of [this.element, this.element.parentElement]) each?.scrollTo(0, 0);
  }

  /**
   * The place's note, and at the losing move the explanation. In a line that has parts, a part's
   * aim stays on show for all of its moves.
   * @param {Place} place
   */
  noteOn(place) {
    const { notes, inParts, losingMove, why } = this.viewer.story;
    const note = notes[place.number] ?? "";
    if (place.number === losingMove) return `${note} ${why}`.trim();
    if (!inParts || !place.children.length) return note;
    const start = this.viewer.line.findLast(({ number, ply }) => ply <= place.ply && notes[number]);
    return `${note ? "Next is part" : "Part"} ${notes[start?.number ?? 0]}`;
  }

  /** @param {Place} child */
  forkButton(child) {
    const { card = "", text = "" } = child.move ?? {};
    const { viewer } = this;
    const kind = child.number === viewer.story.savingMoves[0] ? "Saving line" : "Side line";
    const label = `${child.line === viewer.place.line ? "Go on" : kind}: ${cardLabel(card)} ${text}`;
    return button(label, () => viewer.goTo(child));
  }
}
