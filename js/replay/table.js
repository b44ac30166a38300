/** @import { Hand } from "../input/hand.js" */
/** @import { Overlay, Snapshot, Transfer } from "../types.js" */
/** @import { Place, Story } from "./story.js" */
import { h } from "../dom.js";
import { isCell, isFoundation, isRow } from "../piles.js";
import { describePile } from "../speech.js";
import { heightsNeeded, layOut } from "../table/geometry.js";
import { contentsOf, Renderer } from "../table/renderer.js";

/** Nobody picks up a card in a replay. */
const EMPTY_HAND = /** @type {Hand} */ (/** @type {unknown} */ ({ held: null, moves: [] }));

/**
 * @typedef {Pick<Story, "shape" | "rowWord" | "depth" | "suits" | "endings">} Setting
 * @typedef {Pick<Place, "number" | "piles"> & {move: Transfer | null}} Scene
 */

/** The board's own renderer, shown the places of a story in place of a kernel's snapshots. */
export class ReplayTable {
  /**
   * @param {Setting} story
   * @param {Scene} place
   */
  constructor(story, place) {
    this.story = story;
    this.revision = 0;
    this.options = { animation: "normal", four_colour: false, large_indices: false };
    /** @type {HTMLElement} The cards in words, for a screen reader. */
    this.piles = h("ul.cw-sr", { "aria-label": "The cards" });
    /** @type {Renderer} */
    this.renderer = new Renderer(this.snapshotOf(place, false), EMPTY_HAND, () =>
      this.element.toggleAttribute("data-busy", this.renderer.moving),
    );
    /** @type {HTMLElement} */
    this.element = h("div.cw-stage", null, this.renderer.canvas, this.piles);
  }

  /**
   * @param {Scene} place
   * @param {boolean} celebrate Whether the cards may dance, if this is a win.
   * @returns {Snapshot} Only the fields that the renderer reads are there.
   */
  snapshotOf(place, celebrate) {
    const { shape, rowWord, depth, suits, endings } = this.story;
    const pick = (/** @type {(pile: string) => boolean} */ isOfKind) =>
      Object.entries(place.piles).flatMap(([pile, cards]) => (isOfKind(pile) ? [cards] : []));
    return /** @type {any} */ ({
      shape,
      rowWord,
      depth,
      suits,
      rows: pick(isRow),
      foundations: pick(isFoundation),
      cells: pick(isCell),
      last: place.move,
      status: (celebrate && endings[place.number]) || "playing",
      revision: this.revision++,
      trail: { since: -1, steps: [] },
      options: { ...this.options },
    });
  }

  /**
   * Glides the cards to a place.
   * @param {Scene} place
   * @param {Overlay | undefined} overlay
   * @param {boolean} celebrate
   */
  show(place, overlay, celebrate) {
    const snapshot = this.snapshotOf(place, celebrate);
    this.renderer.update(snapshot);
    if (overlay) this.renderer.overlays.set("story", overlay);
    this.piles.replaceChildren(
      ...Object.entries(place.piles).map(([pile, cards]) =>
        h("li", null, describePile(pile, cards, snapshot, [])),
      ),
    );
  }

  /**
   * The height at which every position of the story can be read on a narrow screen.
   * @param {number} width
   * @param {"easy" | "least"} [ease]
   */
  heightFor(width, ease = "easy") {
    const contents = { ...contentsOf(this.renderer.snapshot), longest: this.story.depth };
    return heightsNeeded(width, contents)[ease];
  }

  /** How much more height the table needs, so that no position of the story is cut off. */
  shortfall() {
    const { offsetWidth: width, offsetHeight: height } = this.element;
    const contents = contentsOf(this.renderer.snapshot);
    // The length of the longest row can change the way that the table is laid out, so each is tried.
    const lengths = Array.from({ length: this.story.depth }, (_, index) => index + 1);
    const fits = (/** @type {number} */ room) =>
      lengths.every((longest) => layOut(width, room, { ...contents, longest }).height <= room);
    let room = height;
    while (!fits(room)) room += 4;
    return room - height;
  }

  /** Lays the cards out for the room that the page gives them now. */
  fit() {
    const { offsetWidth: width, offsetHeight: height } = this.element;
    // A hidden cell has no size.
    if (!width || !height) return;
    this.renderer.room = { width, height };
    this.renderer.fit();
  }
}
