/** @import { Box, Overlay, Pen, Piles, Point, Snapshot } from "../types.js" */
/** @import { Hand } from "../input/hand.js" */
/** @import { Sprite } from "./animation.js" */
/** @import { Contents } from "./geometry.js" */
import { Pack, printingFor } from "../art/pack.js";
import { h } from "../dom.js";
import { isFoundation, pilesOf, samePiles, stagesOf } from "../piles.js";
import { Animator } from "./animation.js";
import { paintBadges, placeBadges } from "./badges.js";
import { boxRound, clipTo, paintCarried } from "./carried.js";
import { CELEBRATION_MS, paintCelebration } from "./celebration.js";
import { paintFelt } from "./felt.js";
import { cardsBox, layOut, visibleBox } from "./geometry.js";
import {
  glow,
  landing,
  paintArrow,
  paintHighlight,
  paintInsertion,
  paintLabels,
  paintLastMove,
  paintRowNumbersOver,
  TONES,
} from "./overlays.js";

/** How long the cards take to move, as a multiple of the normal time. */
const SLOWNESS = { slow: 2.2, normal: 1, fast: 0.45, off: 0 };

/**
 * The deepest row that a standard deal can grow. A position that was set up could grow deeper
 * ones, but seldom does, so its cards shrink only when that happens.
 */
const USUAL_DEPTH = { wings: 19, columns: 24 };

/** The canvas. It paints at most once a frame, and not at all while nothing changes. */
export class Renderer {
  /**
   * @param {Snapshot} snapshot
   * @param {Hand} hand
   * @param {() => void} onRest Called when the cards start or stop moving.
   */
  constructor(snapshot, hand, onRest) {
    this.snapshot = snapshot;
    this.hand = hand;
    this.onRest = onRest;
    /** @type {HTMLCanvasElement} */
    this.canvas = h("canvas", { "aria-hidden": "true" });
    this.pen = /** @type {Pen} */ (this.canvas.getContext("2d", { alpha: false }));
    /** @type {Piles} The snapshot's piles, with any move that awaits Python's answer. */
    this.piles = pilesOf(snapshot);
    this.animator = new Animator();
    this.animator.slowness = SLOWNESS[snapshot.options.animation];
    /** @type {Map<string, Overlay>} */
    this.overlays = new Map();
    /** The pixels that the page gives the table. */
    this.room = { width: 800, height: 440 };
    this.layout = layOut(this.room.width, this.room.height, contentsOf(snapshot));
    this.pack = new Pack(this.layout, snapshot.options, 1);
    /** @type {HTMLCanvasElement} */
    this.felt = h("canvas");
    /** All that the felt and the cards were last drawn for, as text that is easily compared. */
    this.look = "";
    this.dark = false;
    /** @type {Point | null} The corner of the cards being dragged. */
    this.dragged = null;
    /** @type {string | undefined} The pile that they would land on. */
    this.aimed = undefined;
    /** @type {number | undefined} In the editor, the index of the card that they would lie on. */
    this.aimedCard = undefined;
    /** @type {number | null} When the celebration began. Infinity while it waits for the last card. */
    this.won = null;
    this.moving = true;
    this.frame = 0;
    /** @type {Box | null} Where the dragged cards were last painted. It is null if anything else has
     *   changed since, because then the whole table must be painted again. */
    this.trace = null;
  }

  /** Lays the table out again if anything that it depends on has changed, but never during a drag. */
  fit() {
    if (this.dragged) return false;
    const { snapshot, canvas, felt, dark, room } = this;
    const density = window.devicePixelRatio || 1;
    const layout = layOut(room.width, room.height, contentsOf(snapshot));
    const printing = printingFor(layout, snapshot.options);
    const look = JSON.stringify([layout, density, dark, printing]);
    if (look === this.look) return false;
    const { width } = layout;
    this.look = look;
    this.layout = layout;
    this.pack = new Pack(layout, snapshot.options, density);
    canvas.width = felt.width = Math.round(width * density);
    canvas.height = felt.height = Math.round(this.layout.height * density);
    canvas.style.width = `${width}px`;
    canvas.style.height = `${this.layout.height}px`;
    const feltPen = /** @type {Pen} */ (felt.getContext("2d", { alpha: false }));
    for (const pen of [this.pen, feltPen]) pen.scale(density, density);
    paintFelt(feltPen, this.layout, snapshot.suits, dark);
    this.animator.sprites = {};
    this.glide(this.piles);
    // Resizing wipes a canvas, and waiting for the next frame would flash.
    this.paint(performance.now());
    return true;
  }

  /**
   * Shows a new snapshot: by dealing, by replaying the moves that led to it, or by gliding there.
   * @param {Snapshot} snapshot
   */
  update(snapshot) {
    const before = this.snapshot;
    const shown = this.piles;
    this.snapshot = snapshot;
    this.animator.slowness = SLOWNESS[snapshot.options.animation];
    const changed = snapshot.revision !== before.revision;
    if (changed) {
      this.piles = pilesOf(snapshot);
      this.overlays.clear();
      const wins = snapshot.status === "won" && !snapshot.previewing && !this.animator.instant;
      this.won = wins ? Infinity : null;
    }
    const refitted = this.fit();
    if (!changed) return;
    const now = performance.now();
    const { since, steps } = snapshot.trail;
    if (snapshot.epoch !== before.epoch) {
      const pack = { x: (this.layout.width - this.layout.cardWidth) / 2, y: this.layout.height };
      this.animator.deal(this.piles, this.layout, now, pack);
    } else if (since === before.revision && steps.length && !refitted) {
      const stages = stagesOf(snapshot);
      // A move by hand is shown before Python confirms it, and must not be shown twice.
      const guessed = !samePiles(shown, pilesOf(before));
      const seen = guessed ? stages.findIndex((stage) => samePiles(stage, shown)) : -1;
      this.animator.replay(stages.slice(seen + 1), now);
    } else this.glide(this.piles);
    this.redraw(true);
  }

  /**
   * Sends the cards straight to these piles, ending any drag or replay.
   * @param {Piles} piles
   */
  glide(piles) {
    this.piles = piles;
    this.dragged = null;
    this.aimed = undefined;
    this.animator.glide(piles, this.layout, performance.now());
    this.redraw(true);
  }

  /** Skips to the end of a replay or a celebration, so that the player never waits for one. */
  hurry() {
    if (this.animator.queue.length) this.glide(this.piles);
    if (this.won !== null) this.redraw();
    this.won = null;
  }

  /**
   * Moves the cards in hand to a point, and lights the place where they would land.
   * @param {Point} corner
   * @param {string | undefined} aimed
   * @param {number} [aimedCard]
   */
  drag(corner, aimed, aimedCard) {
    const trace = aimed === this.aimed && aimedCard === this.aimedCard ? this.trace : null;
    this.aimedCard = aimedCard;
    this.dragged = corner;
    this.aimed = aimed;
    this.animator.carry(this.heldSprites(), corner);
    this.redraw();
    this.trace = trace;
  }

  heldSprites() {
    const { held } = this.hand;
    const sprites = held ? this.animator.sprites[held.pile].slice(-held.count) : [];
    return this.hand.alone ? sprites.slice(0, 1) : sprites;
  }

  redraw(moving = this.moving) {
    this.moving = moving;
    this.trace = null;
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.paint(performance.now());
      if (this.moving || this.won !== null) this.redraw();
      else this.onRest();
    });
    this.onRest();
  }

  dispose() {
    cancelAnimationFrame(this.frame);
    this.redraw = () => {};
    this.pack.pictures.clear();
    this.canvas.width = this.felt.width = 0;
  }

  /** @param {number} now */
  paint(now) {
    const { pen, layout, trace } = this;
    this.moving = this.animator.advance(layout, now);
    const carried = this.dragged ? this.heldSprites() : [];
    this.trace = carried.length ? boxRound(layout, carried) : null;
    pen.save();
    // During a drag only the area that the cards have crossed is painted. Without a graphics card,
    // painting all of Castle Mount's 156 cards would take longer than a frame.
    if (trace && this.trace) clipTo(pen, [trace, this.trace], this.pack.density);
    this.paintAll(now, carried);
    pen.restore();
  }

  /**
   * @param {number} now
   * @param {Sprite[]} carried
   */
  paintAll(now, carried) {
    const { pen, layout, pack, animator } = this;
    pen.drawImage(this.felt, 0, 0, layout.width, layout.height);
    if (this.won === Infinity && !this.moving) this.won = now;
    if (this.won !== null && now - this.won > CELEBRATION_MS) this.won = null;
    if (this.won !== null && this.won <= now) {
      return paintCelebration(pen, pack, Object.values(animator.sprites).flat(), now - this.won);
    }

    /** @type {Sprite[]} */
    const flying = [];
    for (const [pile, sprites] of Object.entries(animator.sprites)) {
      const free = sprites.filter((sprite) => !carried.includes(sprite));
      const resting = free.filter((sprite) => !sprite.flying);
      flying.push(...free.filter((sprite) => sprite.flying));
      for (const sprite of isFoundation(pile) ? resting.slice(-1) : resting) pack.draw(pen, sprite);
    }
    if (!animator.queue.length) this.paintHand();
    // Overlays belong to the snapshot's position, so they wait until that is what shows.
    const shown = !flying.length && !animator.queue.length;
    if (shown && samePiles(this.piles, pilesOf(this.snapshot))) this.paintOverlays();
    for (const sprite of flying.sort((one, other) => one.start - other.start))
      pack.draw(pen, sprite);
    if (carried.length) paintCarried(pen, pack, carried);
    // The dragged card would hide this mark, which lies just under the pointer.
    if (this.aimed && this.aimedCard !== undefined) {
      paintInsertion(pen, layout, this.piles, this.aimed, this.aimedCard);
    }
  }

  paintHand() {
    const { pen, layout, piles, hand } = this;
    if (!hand.held) return;
    for (const { to } of hand.moves) {
      glow(pen, layout, landing(layout, piles, to), TONES.target, to === this.aimed);
    }
    const { pile, count } = hand.held;
    const { length } = piles[pile];
    const box = (hand.alone ? visibleBox : cardsBox)(layout, pile, length, length - count);
    if (!this.dragged) glow(pen, layout, box, TONES.hint);
  }

  paintOverlays() {
    const { pen, layout, piles } = this;
    const overlays = [...this.overlays.values()];
    const { last } = this.snapshot;
    if (last && !this.hand.held) paintLastMove(pen, layout, piles, last);
    const highlights = this.dragged ? [] : overlays.flatMap((each) => each.highlights ?? []);
    for (const highlight of highlights) paintHighlight(pen, layout, piles, highlight);
    const arrows = overlays.flatMap((each) => each.arrows ?? []);
    for (const arrow of arrows) paintArrow(pen, layout, piles, arrow);
    paintRowNumbersOver(pen, layout, piles, arrows);
    const marks = overlays.flatMap((each) => each.marks ?? []);
    paintBadges(pen, layout, placeBadges(layout, this.pack.printing, piles, marks, this.hand.held));
    paintLabels(pen, layout, piles, arrows, this.pack.printing);
  }
}

/**
 * What must fit on the table.
 * @param {Snapshot} snapshot
 * @returns {Contents}
 */
export const contentsOf = ({ shape, rows, foundations, cells, depth, options }) => {
  const longest = Math.max(...rows.map((row) => row.length));
  return {
    shape,
    rows: rows.length,
    foundations: foundations.length,
    cells: cells.length,
    depth: Math.max(Math.min(depth, USUAL_DEPTH[shape]), longest),
    longest,
    large: options.large_indices,
  };
};
