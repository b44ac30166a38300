/** @import { Snapshot, Transfer } from "../types.js" */
import { isCell, isFoundation, isRow, pilesOf } from "../piles.js";

const DOUBLE_TAP_MS = 450;

/**
 * Whether two piles are the same target. A card dropped on any foundation goes to the foundation
 * of its suit.
 * @param {string} one
 * @param {string} other
 */
const alike = (one, other) => one === other || (isFoundation(one) && isFoundation(other));

/**
 * What a gesture can lead to.
 * @typedef {object} Listeners
 * @property {(move: Transfer) => void} move Try a move. Python judges it.
 * @property {(pile: string, count: number) => void} stuck Ask Python why these cards cannot be lifted.
 * @property {() => void} changed Cards were picked up or put down.
 */

/** Turns drags, clicks and keys into moves. It knows only what the snapshot says may move where. */
export class Hand {
  /**
   * @param {() => Pick<Snapshot, "rows" | "foundations" | "cells" | "legal" | "obvious" | "grips">} snapshot
   * @param {Listeners} listeners
   */
  constructor(snapshot, listeners) {
    this.snapshot = snapshot;
    this.listeners = listeners;
    /** Whether a covered card is lifted without those that lie on it. */
    this.alone = false;
    /** @type {{pile: string, count: number} | null} */
    this.held = null;
    /** @type {{pile: string, time: number, moved: boolean} | null} The first half of a double tap. */
    this.tapped = null;
  }

  /** The legal moves of the cards in hand. */
  get moves() {
    const { held } = this;
    return this.snapshot().legal.filter(
      ({ from, count }) => from === held?.pile && count === held.count,
    );
  }

  /**
   * How deep in a pile a card may lie and still be lifted.
   * @param {string} pile
   */
  grip(pile) {
    return this.snapshot().grips[pile];
  }

  /** @param {Hand["held"]} held */
  hold(held) {
    this.held = held;
    this.tapped = null;
    this.listeners.changed();
  }

  /**
   * Picks up a card with those that lie on it.
   * @param {string} pile
   * @param {number} index
   */
  lift(pile, index) {
    const count = pilesOf(this.snapshot())[pile].length - index;
    const lifts = count <= this.grip(pile);
    this.hold(lifts ? { pile, count } : null);
    if (!lifts) this.listeners.stuck(pile, count);
    return lifts;
  }

  /**
   * The legal move that a drop over these piles makes.
   * @param {string[]} piles The most overlapped first.
   */
  aim(piles) {
    if (piles[0] === this.held?.pile) return undefined;
    const { moves } = this;
    return piles
      .map((pile) => moves.find(({ to }) => to === pile) ?? moves.find(({ to }) => alike(to, pile)))
      .find(Boolean);
  }

  /**
   * Lets go. Over no other pile, the cards simply go back.
   * @param {string[]} piles The most overlapped first.
   * @param {number} [_on] The index of the card that they were let go on. Only the editor's hand
   *   uses it, since in play cards always go on top.
   */
  drop(piles, _on) {
    const { held } = this;
    if (!held) return;
    const to = this.aim(piles)?.to ?? piles[0];
    this.hold(null);
    if (to && to !== held.pile) this.listeners.move({ from: held.pile, to, count: held.count });
  }

  /**
   * A legal move to this pile of the cards in hand, or of a longer or shorter part of their run.
   * @param {string} pile
   */
  fitting(pile) {
    const { legal } = this.snapshot();
    return (
      this.aim([pile]) ?? legal.find(({ from, to }) => from === this.held?.pile && alike(to, pile))
    );
  }

  /**
   * Puts the cards on a pile that was clicked or keyed. If only another part of the run fits
   * there, that is what was meant. A foundation or a free cell can only mean the free card.
   * @param {string} pile
   */
  place(pile) {
    const { held } = this;
    if (held) held.count = isRow(pile) ? (this.fitting(pile)?.count ?? held.count) : 1;
    this.drop([pile]);
  }

  /**
   * A click or a touch that did not drag.
   * @param {{pile: string, index: number} | null} hit
   * @param {number} time
   */
  tap(hit, time) {
    const { held, tapped } = this;
    this.tapped = null;
    if (!hit) return this.hold(null);
    const { pile, index } = hit;
    const { legal, obvious } = this.snapshot();
    const count = index < 0 ? 0 : pilesOf(this.snapshot())[pile].length - index;
    if (tapped?.pile === pile && time - tapped.time < DOUBLE_TAP_MS) {
      // The first tap has moved a card to or from here, and the second must not move another.
      if (tapped.moved) return;
      if (count === 1) return this.playUp(pile);
    }
    if (held && pile !== held.pile) {
      // If the tapped card can go up and the cards in hand cannot go on it, this tap is more likely
      // to begin a double-click on that card than to be a move. So that card is picked up instead.
      const playable =
        count === 1 && legal.some(({ from, to }) => from === pile && isFoundation(to));
      if (!playable || this.fitting(pile)) {
        this.place(pile);
        this.tapped = { pile, time, moved: true };
        return;
      }
    }
    const again = held?.pile === pile && held.count === count;
    const move = obvious.find((each) => each.from === pile && each.count === count);
    if (move || again || !count) this.hold(null);
    else this.lift(pile, index);
    if (move) this.listeners.move(move);
    this.tapped = { pile, time, moved: !!move };
  }

  /**
   * Enter on a pile: picks up all that will lift, then one card fewer each time; or puts down.
   * @param {string} pile
   */
  activate(pile) {
    const { held } = this;
    if (held && held.pile !== pile) return this.place(pile);
    const count = held ? held.count - 1 : this.grip(pile);
    if (count || held) this.hold(count ? { pile, count } : null);
    else this.listeners.stuck(pile, 1);
  }

  /** The key for free cells: parks the card in hand, or picks up each parked card in turn. */
  useCell() {
    const { held } = this;
    const piles = pilesOf(this.snapshot());
    const cells = Object.keys(piles).filter(isCell);
    if (held && !isCell(held.pile)) {
      return this.place(cells.find((cell) => !piles[cell].length) ?? cells[0]);
    }
    const next = cells.find((cell) => piles[cell].length && cell > (held?.pile ?? ""));
    if (next || held) this.hold(next ? { pile: next, count: 1 } : null);
    else this.listeners.stuck(cells[0], 1);
  }

  /** @param {string} pile */
  playUp(pile) {
    this.hold(null);
    if (isFoundation(pile)) return;
    const legal = this.snapshot().legal.find(({ from, to }) => from === pile && isFoundation(to));
    this.listeners.move({ from: pile, to: legal?.to ?? "f", count: 1 });
  }
}
