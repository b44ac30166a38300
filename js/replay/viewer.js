/** @import { Place, Story } from "./story.js" */
/** @import { Room } from "./element.js" */
import { button, focused, h, show } from "../dom.js";
import { TreeView } from "../play/moves/tree.js";
import { clamp } from "../table/geometry.js";
import { Address } from "./address.js";
import { Caption } from "./caption.js";
import { Sheet } from "./sheet.js";
import { lineThrough, placesOf, treeRows } from "./story.js";
import { ReplayTable } from "./table.js";
import { Transport } from "./transport.js";

/** The wait before the first move of a saving line, in ms, so that its arrow is seen. */
const SAVING_WAIT = 1100;
/** With less height than this, as on a phone held sideways, the table is given all of it. */
const SHORT = { wholePage: 460, output: 340 };

/** One replay: a place in a story, and the parts that show it. */
export class Viewer {
  /**
   * @param {Story} story
   * @param {number} number The place at which to open.
   */
  constructor(story, number) {
    this.story = story;
    this.places = placesOf(story);
    this.address = story.wholePage ? new Address(this.places) : null;
    this.place = this.address?.read() ?? this.places[number];
    /** The line that the slider spans and that playing follows. It passes through `place`. */
    this.line = lineThrough(this.place);
    this.table = new ReplayTable(story, this.place);
    /** @type {TreeView} */
    this.tree = new TreeView((line, ply) =>
      this.goTo(this.places.find((place) => place.line === line && place.ply === ply)),
    );
    this.tree.draw(treeRows(story, this.places));
    this.tree.element.classList.toggle("cw-parts", story.inParts);
    /** @type {Transport} */
    this.transport = new Transport(this);
    /** @type {Caption} */
    this.caption = new Caption(this);
    /** @type {Sheet} */
    this.sheet = new Sheet(this);
    for (const { element } of [this.tree, this.transport]) show(element, story.moves.length);

    const heading = h(
      "div.cw-heading",
      null,
      h(story.wholePage ? "h1.cw-title" : "span.cw-title", null, story.title || story.name),
      story.title && h("span.cw-muted", null, story.name),
    );
    /** @type {HTMLElement} */
    this.frame = h(
      "div.cw-frame",
      null,
      h("div.cw-toolbar", null, heading, this.sheet.opener),
      this.sheet.element,
      this.table.element,
      this.transport.element,
      h("div.cw-side", null, this.summary(), this.tree.element, this.caption.element),
    );
    /** @type {HTMLElement} A click anywhere in the replay gives it the keys. */
    this.root = h(
      "div.cw",
      { tabindex: -1, role: "group", "aria-label": `Replay: ${story.title || story.name}` },
      this.frame,
    );
    this.table.element.addEventListener("pointerdown", () => {
      this.sheet.set(false);
      this.table.renderer.hurry();
    });
    /** @type {Record<string, () => void>} */
    this.keys = {
      ArrowLeft: () => this.step(-1),
      ArrowRight: () => this.step(1),
      ArrowUp: () => this.goTo(this.places[this.place.number - 1]),
      ArrowDown: () => this.goTo(this.places[this.place.number + 1]),
      Home: () => this.step(-Infinity),
      End: () => this.step(Infinity),
      " ": () => this.transport.toggle(),
    };
  }

  /** @param {AbortSignal} signal */
  start(signal) {
    const { address } = this;
    if (address) window.addEventListener("hashchange", () => this.goTo(address.read()), { signal });
    this.draw();
  }

  /** @param {Room} room */
  fit({ width, height, narrow }) {
    const { root, frame, table, story } = this;
    const short = height < (story.wholePage ? SHORT.wholePage : SHORT.output);
    const stacked = narrow && !(short && width > 500);
    const tallest = story.wholePage ? clamp(width, 640, 900) : clamp(width * 0.6, 480, 720);
    frame.classList.toggle("cw-narrow", stacked);
    frame.classList.toggle("cw-short", short && !stacked);
    table.element.style.height = stacked
      ? `${Math.max(table.heightFor(width), width * 0.7)}px`
      : "";
    root.style.height = stacked ? "auto" : `${clamp(height, 300, tallest)}px`;
    // A table that scrolled would hide the free cards, so the replay grows instead.
    if (!stacked) root.style.height = `${root.offsetHeight + table.shortfall()}px`;
    table.fit();
  }

  escape() {
    const { sheet } = this;
    if (!sheet.isOpen) return false;
    sheet.set(false);
    sheet.opener.focus();
    return true;
  }

  /** The outcome, and for a review the ways to the moment at which the game was lost. */
  summary() {
    const { summary, losingMove, savingMoves } = this.story;
    const losing = this.places[losingMove ?? 0];
    const playSavingLine = () => {
      const saving = savingMoves.map((number) => this.places[number]);
      this.goTo(losing.parent, lineThrough(saving[saving.length - 1]));
      this.transport.playTo(saving[saving.length - 1].ply, SAVING_WAIT);
    };
    return h(
      "div.cw-stack.cw-summary",
      null,
      summary && h("p", null, summary),
      h(
        "div.cw-row",
        null,
        !!losingMove && button("Losing move", () => this.goTo(losing)),
        savingMoves.length > 0 && button("Show the saving line", playSavingLine),
      ),
    );
  }

  /**
   * Stops playing, and shows a place.
   * @param {Place | null | undefined} place Nothing happens if there is none.
   * @param {Place[]} [line] The line to follow from there. By default it is the place's own.
   */
  goTo(place, line) {
    if (!place) return;
    const isNext = place.parent === this.place;
    this.transport.pause();
    this.place = place;
    this.line = line ?? lineThrough(place);
    this.draw(isNext);
  }

  /**
   * Goes along the present line. Stepping back out of a side line returns to the line that it left.
   * @param {number} by
   */
  step(by) {
    const place = this.line[Math.max(0, Math.min(this.place.ply + by, this.line.length - 1))];
    this.goTo(place, by < 0 ? undefined : this.line);
  }

  /**
   * Goes to a ply and keeps the line, so that the slider's length does not change under the pointer.
   * @param {number} ply
   */
  seek(ply) {
    this.goTo(this.line[ply], this.line);
  }

  /** @param {boolean} [celebrate] Whether the place was reached by playing its move. */
  draw(celebrate = false) {
    const { story, place, root } = this;
    const hadFocus = root.contains(focused(root));
    const next = this.line[place.ply + 1]?.move;
    // As on the board, a line in parts shows the move to come, except while it plays.
    const coming = story.inParts && next && !this.transport.playing && { arrows: [next] };
    this.table.show(place, story.overlays[place.number] ?? (coming || undefined), celebrate);
    this.transport.update();
    this.caption.update();
    this.address?.write(place);
    this.tree.mark(this.tree.items[place.number]);
    // A side line's button goes once it has been pressed, and must not take the keys with it.
    if (hadFocus && !root.contains(focused(root))) root.focus({ preventScroll: true });
  }

  dispose() {
    this.transport.pause();
    this.table.renderer.dispose();
  }
}
