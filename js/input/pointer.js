/** @import { Point } from "../types.js" */
/** @import { BoardView } from "../board.js" */
import { isFoundation } from "../piles.js";
import { cardsBox, cardUnder, contains, hitTest, pilesUnder } from "../table/geometry.js";

/** How far, in pixels, a press may wander and still be a click. */
const SLOP = { mouse: 4, finger: 9 };

/**
 * @typedef {object} Press
 * @property {number} id The pointer's.
 * @property {Point} start
 * @property {ReturnType<typeof hitTest>} hit
 * @property {(Point & {card: string}) | null} grabbed The card under it, and where that lay.
 * @property {number} revision That of the cards which `hit` refers to.
 * @property {boolean} moved
 */

/**
 * Mouse, pen and touch. Each event waits its turn behind any command in flight, so a quick player
 * on a slow connection loses no gesture.
 * @param {BoardView} board
 */
export function listenToPointer(board) {
  const { renderer } = board;
  const { canvas } = renderer;
  /** @type {Press | null} */
  let press = null;

  /** Hosts may scale their output, so client pixels are not always the table's. */
  const pointOf = (/** @type {PointerEvent | Touch} */ { clientX, clientY }) => {
    const box = canvas.getBoundingClientRect();
    const scale = renderer.layout.width / box.width;
    return { x: (clientX - box.left) * scale, y: (clientY - box.top) * scale };
  };
  const hitAt = (/** @type {Point} */ point) => hitTest(renderer.layout, renderer.piles, point);
  /**
   * @param {Point} point
   * @param {Point | null} corner
   */
  const pilesAtDrop = (point, corner) => {
    if (!corner || !contains({ ...renderer.layout, x: 0, y: 0 }, point)) return [];
    // In the editor every pile accepts the card, so the one that is pointed at is meant.
    const pointed = board.hand.alone && hitAt(point);
    return pointed ? [pointed.pile] : pilesUnder(renderer.layout, renderer.piles, corner);
  };
  /**
   * @param {string | undefined} pile
   * @param {Point} point
   */
  const cardAt = (pile, point) =>
    pile ? cardUnder(renderer.layout, pile, renderer.piles[pile].length, point) : undefined;

  /**
   * @param {string} type
   * @param {(point: Point, event: PointerEvent) => void} handle
   */
  const on = (type, handle) =>
    canvas.addEventListener(type, (any) => {
      const event = /** @type {PointerEvent} */ (any);
      const point = pointOf(event);
      if (event.isPrimary) board.whenIdle(() => handle(point, event));
    });

  const lifts = (/** @type {ReturnType<typeof hitTest>} */ hit) =>
    !!hit &&
    hit.index >= 0 &&
    renderer.piles[hit.pile].length - hit.index <= board.hand.grip(hit.pile);

  /** @param {Point} point */
  const hover = (point) => {
    const hit = hitAt(point);
    canvas.style.cursor = lifts(hit) && (board.hand.alone || !board.snapshot.locked) ? "grab" : "";
    board.finder.point(hit && isFoundation(hit.pile) ? hit.pile : null);
  };

  /** @param {{pile: string, index: number}} hit */
  const grab = ({ pile, index }) => {
    const cards = renderer.piles[pile];
    return { ...cardsBox(renderer.layout, pile, cards.length, index, index), card: cards[index] };
  };

  /**
   * In the editor, a press on the table enters what was being typed, which rearranges the cards.
   * The press goes on with the card that it was on, wherever that now lies.
   * @param {Press} press
   */
  const followCard = (press) => {
    const { hit, grabbed, moved } = press;
    if (!hit || !grabbed || moved) return;
    press.revision = board.snapshot.revision;
    if (renderer.piles[hit.pile]?.[hit.index] === grabbed.card) return;
    const piles = [hit.pile, ...Object.keys(renderer.piles)];
    const pile = piles.find((each) => renderer.piles[each]?.includes(grabbed.card));
    press.hit = pile ? { pile, index: renderer.piles[pile].indexOf(grabbed.card) } : null;
  };

  /**
   * @param {Point} point
   * @param {PointerEvent} event
   */
  const drag = (point, event) => {
    if (press?.id !== event.pointerId) return;
    if (board.hand.alone && press.revision !== board.snapshot.revision) followCard(press);
    const { start, hit, grabbed } = press;
    if (!hit || !grabbed || press.revision !== board.snapshot.revision) return;
    if (!press.moved) {
      const slop = event.pointerType === "mouse" ? SLOP.mouse : SLOP.finger;
      if (Math.hypot(point.x - start.x, point.y - start.y) < slop) return;
      press.moved = true;
      board.finder.point(null);
      if (board.hand.lift(hit.pile, hit.index)) canvas.style.cursor = "grabbing";
    }
    if (!board.hand.held) return;
    const corner = { x: grabbed.x + point.x - start.x, y: grabbed.y + point.y - start.y };
    const under = pilesAtDrop(point, corner);
    // The editor's hand puts a card anywhere, even between two others.
    if (board.hand.alone) renderer.drag(corner, under[0], cardAt(under[0], point));
    else renderer.drag(corner, board.hand.aim(under)?.to);
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (!event.button && event.isTrusted) canvas.setPointerCapture(event.pointerId);
  });
  // A finger on a card that lifts drags it. Anywhere else it scrolls the page.
  canvas.addEventListener(
    "touchstart",
    (event) => lifts(hitAt(pointOf(event.touches[0]))) && event.preventDefault(),
    { passive: false },
  );
  // The browser would move the focus to the notebook's cell, and select text on a double click.
  canvas.addEventListener("mousedown", (event) => event.preventDefault());

  on("pointerdown", (start, event) => {
    if (event.button) return;
    renderer.hurry();
    const hit = hitAt(start);
    const grabbed = hit && hit.index >= 0 ? grab(hit) : null;
    const { revision } = board.snapshot;
    press = { id: event.pointerId, start, hit, grabbed, revision, moved: false };
    board.pileButtons.focus(hit?.pile);
  });
  on("pointermove", (point, event) => (event.buttons ? drag(point, event) : hover(point)));
  on("pointerup", (point, event) => {
    drag(point, event);
    const ended = press;
    press = null;
    if (ended?.revision !== board.snapshot.revision) return;
    const pile = ended.hit?.pile;
    if (ended.moved) {
      const under = pilesAtDrop(point, renderer.dragged);
      board.hand.drop(under, cardAt(under[0], point));
    } else {
      // A finger cannot hover, so its first touch on a foundation only points at it.
      const pointed = pile && !board.hand.held && board.snapshot.finder?.[pile] ? pile : null;
      const taps = !pointed || (pointed === board.finder.pointed && board.hand.grip(pointed));
      board.finder.point(pointed);
      if (taps) board.hand.tap(ended.hit, event.timeStamp);
    }
    canvas.style.cursor = "";
  });
  on("pointercancel", () => {
    press = null;
    if (renderer.dragged) board.hand.hold(null);
  });
  on("pointerleave", (_, event) => event.pointerType === "mouse" && board.finder.point(null));
}
