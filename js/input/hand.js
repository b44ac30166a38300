/** @import { Snapshot, Transfer } from "../types.js" */
import { isFoundation, pilesOf } from "../piles.js";

const DOUBLE_TAP_MS = 450;

/**
 * What a gesture can lead to.
 * @typedef {object} Outcomes
 * @property {(move: Transfer) => void} move Try a move. Python judges it.
 * @property {(pile: string, count: number) => void} stuck These cards will not lift: ask why.
 * @property {() => void} changed Cards were picked up or put down.
 */

/** Turns drags, clicks and keys into moves. It knows only what the snapshot says may move where. */
export class Hand {
  /**
   * @param {() => Pick<Snapshot, "rows" | "foundations" | "legal" | "grips">} snapshot
   * @param {Outcomes} outcomes
   */
  constructor(snapshot, outcomes) {
    this.snapshot = snapshot;
    this.outcomes = outcomes;
    /** @type {{pile: string, count: number} | null} */
    this.held = null;
    this.tapped = -Infinity;
  }

  /** The legal moves of the cards in hand. */
  get moves() {
    const { held } = this;
    return this.snapshot().legal.filter(
      ({ from, count }) => from === held?.pile && count === held.count,
    );
  }

  /** @param {Hand["held"]} held */
  hold(held) {
    this.held = held;
    this.tapped = -Infinity;
    this.outcomes.changed();
  }

  /**
   * Picks up a card with those that lie on it.
   * @param {string} pile
   * @param {number} index
   */
  lift(pile, index) {
    const count = pilesOf(this.snapshot())[pile].length - index;
    const lifts = count <= this.snapshot().grips[pile];
    this.hold(lifts ? { pile, count } : null);
    if (!lifts) this.outcomes.stuck(pile, count);
    return lifts;
  }

  /**
   * The legal move that a drop over these piles makes. Any foundation stands for the right one.
   * @param {string[]} piles The most overlapped first.
   */
  aim(piles) {
    if (piles[0] === this.held?.pile) return undefined;
    const { moves } = this;
    return piles
      .map(
        (pile) =>
          moves.find(({ to }) => to === pile) ??
          moves.find(({ to }) => isFoundation(to) && isFoundation(pile)),
      )
      .find(Boolean);
  }

  /**
   * Lets go. Over no other pile, the cards simply go back.
   * @param {string[]} piles The most overlapped first.
   */
  drop(piles) {
    const { held } = this;
    if (!held) return;
    const to = this.aim(piles)?.to ?? piles[0];
    this.hold(null);
    if (to && to !== held.pile) this.outcomes.move({ from: held.pile, to, count: held.count });
  }

  /**
   * Puts the cards on a pile that was clicked or keyed. If only a longer or shorter part of the
   * run fits there, that is what was meant.
   * @param {string} pile
   */
  place(pile) {
    const { held } = this;
    const fitting = this.snapshot().legal.find(
      ({ from, to }) =>
        from === held?.pile && (to === pile || (isFoundation(to) && isFoundation(pile))),
    );
    if (held && fitting && !this.aim([pile])) held.count = fitting.count;
    this.drop([pile]);
  }

  /**
   * A click or a touch that did not drag.
   * @param {{pile: string, index: number} | null} hit
   * @param {number} time
   */
  tap(hit, time) {
    const { held } = this;
    if (hit && held && hit.pile !== held.pile) return this.place(hit.pile);
    if (!hit || hit.index < 0) return this.hold(null);
    if (held?.count !== pilesOf(this.snapshot())[hit.pile].length - hit.index) {
      this.lift(hit.pile, hit.index);
      this.tapped = time;
    } else if (time - this.tapped < DOUBLE_TAP_MS && held.count === 1) this.playUp(hit.pile);
    else this.hold(null);
  }

  /**
   * Enter on a pile: picks up all that will lift, then one card fewer each time; or puts down.
   * @param {string} pile
   */
  activate(pile) {
    const { held } = this;
    if (held && held.pile !== pile) return this.place(pile);
    const count = held ? held.count - 1 : this.snapshot().grips[pile];
    if (count || held) this.hold(count ? { pile, count } : null);
    else this.outcomes.stuck(pile, 1);
  }

  /** @param {string} pile */
  playUp(pile) {
    this.hold(null);
    if (isFoundation(pile)) return;
    const legal = this.snapshot().legal.find(({ from, to }) => from === pile && isFoundation(to));
    this.outcomes.move({ from: pile, to: legal?.to ?? "f", count: 1 });
  }
}
