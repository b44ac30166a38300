/** @import { Board, Model, Overlay, Snapshot, Tone, Transfer } from "./types.js" */
import { Channel, SILENCE } from "./channel.js";
import { Sheets } from "./controls/sheets.js";
import { SidePanel } from "./controls/side-panel.js";
import { StatusLine } from "./controls/status.js";
import { focused, h } from "./dom.js";
import { Hand } from "./input/hand.js";
import { revealBoard } from "./page.js";
import { carried, moveText, pilesOf, samePiles } from "./piles.js";
import { reveal } from "./scrolling.js";
import { cardName, describeChange, describeOverlay, pileName, runName } from "./speech.js";
import { Finder } from "./table/finder.js";
import { PileButtons } from "./table/pile-buttons.js";
import { Renderer } from "./table/renderer.js";

/**
 * One view of a widget: it joins the channel, the renderer and the controls.
 * @implements {Board}
 */
export class BoardView {
  /**
   * @param {Model} model
   * @param {AbortSignal} signal
   */
  constructor(model, signal) {
    this.signal = signal;
    /** @type {((snapshot: Snapshot) => void)[]} */
    this.listeners = [];
    /** @type {Map<string, {label: string, action: () => unknown}>} */
    this.keys = new Map();
    /** @type {(() => unknown)[]} */
    this.intents = [];
    this.waiting = 0;
    /** Why the last command that failed was refused. */
    this.refusal = "";
    this.channel = new Channel(model, signal, {
      snapshot: (snapshot) => this.receive(snapshot),
      revived: () => this.status.showWait(""),
    });
    this.snapshot = this.channel.snapshot;
    /** @type {Hand} */
    this.hand = new Hand(() => this.snapshot, {
      move: (move) => this.move(move),
      stuck: (pile, count) => this.send("lift", { pile, count }),
      changed: () => this.handChanged(),
    });
    this.renderer = new Renderer(this.snapshot, this.hand, () => this.markRest());
    this.pileButtons = new PileButtons(this.renderer, (pile) =>
      this.whenIdle(() => this.hand.activate(pile)),
    );
    this.slots = { tools: h("div.cw-row"), status: h("div.cw-row"), menu: h("div.cw-stack") };
    /** @type {HTMLElement} */
    this.toolbar = h("div.cw-toolbar");
    /** @type {HTMLElement} */
    this.stage = h("div.cw-stage", null, this.renderer.canvas, this.pileButtons.element);
    this.sheets = new Sheets(this);
    this.status = new StatusLine(this);
    this.finder = new Finder(this);
    this.panel = new SidePanel(this);
    /** @type {HTMLElement} */
    this.frame = h(
      "div.cw-frame",
      null,
      this.toolbar,
      this.sheets.element,
      this.stage,
      this.status.element,
      this.panel.element,
    );
    /** @type {HTMLElement} A click between the controls must not send the focus to the notebook. */
    this.root = h("div.cw", { tabindex: -1 }, this.frame);
    this.toolbar.addEventListener("click", () => revealBoard(this));
    signal.addEventListener("abort", () => this.renderer.dispose());
  }

  /** @param {(snapshot: Snapshot) => void} listener */
  onSnapshot(listener) {
    this.listeners.push(listener);
  }

  /**
   * @param {string} key
   * @param {string} label
   * @param {() => unknown} action
   */
  key(key, label, action) {
    this.keys.set(key, { label, action });
  }

  /**
   * @param {string} text
   * @param {Tone} [tone]
   */
  say(text, tone) {
    this.status.say(text, tone);
  }

  /** @param {string} text */
  announce(text) {
    this.status.announce(text);
  }

  /**
   * @param {string} name
   * @param {Overlay | null} overlay
   * @returns {boolean} Whether that changed anything.
   */
  draw(name, overlay) {
    const { overlays } = this.renderer;
    if (JSON.stringify(overlays.get(name) ?? null) === JSON.stringify(overlay)) return false;
    if (overlay) overlays.set(name, overlay);
    else overlays.delete(name);
    this.renderer.redraw();
    this.pileButtons.update();
    return true;
  }

  /** Lays the cards out for the room that the stage has now. */
  refit() {
    const { offsetWidth: width, offsetHeight: height } = this.stage;
    // A hidden cell has no size.
    if (!width || !height) return;
    this.renderer.room = { width, height };
    if (this.renderer.fit()) this.pileButtons.update();
  }

  /** @param {Hand} hand The one that gestures go to from now on. */
  useHand(hand) {
    if (hand === this.hand) return;
    this.hand.hold(null);
    this.hand = this.renderer.hand = hand;
  }

  focus() {
    if (this.stage.hidden) this.root.focus({ preventScroll: true });
    else this.pileButtons.focus();
  }

  /**
   * @param {string} type
   * @param {object} [values]
   */
  async send(type, values) {
    this.waiting += 1;
    this.markRest();
    const reply = await this.channel.send(type, values);
    this.waiting -= 1;
    if (reply.error === SILENCE) this.status.showWait(SILENCE);
    // A command for a panel that has closed needs no words, since the player saw it close.
    else if (reply.error && !reply.late) {
      this.refusal = reply.error;
      this.say(reply.error, "bad");
    }
    if (reply.error && !reply.late) reveal(this.status.element);
    // A move is shown before Python confirms it, so one that was not confirmed goes back.
    const piles = pilesOf(this.snapshot);
    if (!this.waiting && !samePiles(piles, this.renderer.piles)) this.renderer.glide(piles);
    if (this.channel.silent) {
      this.intents = [];
      this.hand.hold(null);
    }
    while (!this.waiting && this.intents.length) this.intents.shift()?.();
    this.markRest();
    return reply;
  }

  /**
   * Acts now, or in turn once Python has answered the commands in flight.
   * @param {() => unknown} intent
   */
  whenIdle(intent) {
    if (this.waiting) this.intents.push(intent);
    else intent();
  }

  /** @param {Transfer} move */
  move(move) {
    const { legal, locked, revision } = this.snapshot;
    const known = legal.find((other) => moveText(other) === moveText(move));
    if (known && !locked) this.renderer.glide(carried(this.renderer.piles, known));
    // A refused drop on a foundation is sent as "f", so that Python explains what the foundation
    // of the card's own suit needs, whichever one it was dropped on.
    this.send("move", { move: known?.text ?? moveText(move).replace(/-f\d+/, "-f"), revision });
  }

  handChanged() {
    const { renderer, snapshot } = this;
    const { held, moves } = this.hand;
    if (held) renderer.hurry();
    if (renderer.dragged) {
      renderer.glide(renderer.piles);
      // The room may have changed during the drag.
      renderer.fit();
    }
    renderer.redraw();
    this.pileButtons.update();
    if (!held) return;
    // This tells the features that a card has been picked up, by whatever means.
    this.stage.dispatchEvent(new Event("lift"));
    // It would be read as being about the cards now in hand.
    if (this.status.news === this.refusal) this.say("");
    const targets = moves.map(({ to }) => pileName(to, snapshot)).join(", ");
    const lifted = renderer.piles[held.pile].slice(-held.count);
    if (this.hand.alone) return this.announce(`Picked up ${cardName(lifted[0])}.`);
    const cards = runName(lifted);
    this.announce(`Picked up ${cards}. ${targets ? `Can go to ${targets}` : "It has no move"}.`);
  }

  /** @param {Snapshot} snapshot */
  receive(snapshot) {
    const before = this.snapshot;
    const changed = snapshot.revision !== before.revision;
    if (changed && this.hand.held) this.hand.hold(null);
    this.snapshot = snapshot;
    this.renderer.update(snapshot);
    if (changed || snapshot.mode.name !== before.mode.name) this.say("");
    if (changed) this.announce(describeChange(before, snapshot));
    this.refresh();
  }

  /** Brings every panel up to date, without letting the focus fall out to the notebook's shortcuts. */
  refresh() {
    const active = focused(this.root);
    const hadFocus = this.root.contains(active);
    this.pileButtons.update();
    this.showDrawing();
    for (const listener of this.listeners) listener(this.snapshot);
    const now = focused(this.root);
    if (hadFocus && !(this.root.contains(now) && now?.getClientRects().length)) this.focus();
  }

  /** The arrows and highlights that a cell has set. */
  showDrawing() {
    const drawing = this.snapshot.drawing ?? null;
    if (this.draw("drawing", drawing) && drawing)
      this.announce(describeOverlay(drawing, this.snapshot));
  }

  markRest() {
    const { moving, frame, won, animator } = this.renderer;
    this.root.classList.toggle("cw-replaying", animator.queue.length > 0);
    this.root.toggleAttribute(
      "data-busy",
      this.waiting > 0 || moving || (frame > 0 && won === null),
    );
  }
}
