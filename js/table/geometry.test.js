import assert from "node:assert/strict";
import { test } from "node:test";
import {
  cardsBox,
  cardUnder,
  centre,
  hitTest,
  LEGIBLE_STRIP,
  layOut,
  neighbour,
  pilesUnder,
  SMALL_STRIP,
  strip,
  visibleBox,
  WIDTH,
} from "./geometry.js";

const CASTLE = { shape: "wings", rows: 8, foundations: 4, cells: 0, depth: 19, longest: 19 };
const MOUNT = { shape: "columns", rows: 12, foundations: 12, cells: 0, depth: 24, longest: 24 };
const CONTENTS = [
  CASTLE,
  MOUNT,
  { ...CASTLE, rows: 1, depth: 52, longest: 52 },
  { ...CASTLE, rows: 5, cells: 1 },
  { ...CASTLE, rows: 16 },
  { ...CASTLE, cells: 4 },
  { ...MOUNT, rows: 3, cells: 2 },
].flatMap((contents) => [contents, { ...contents, large: true }]);
/** The table in JupyterLab on three screens, with the side panel closed and open. */
const REAL = [
  [932, 443],
  [666, 443],
  [1102, 523],
  [788, 523],
  [1398, 753],
  [1018, 753],
];

/** The table on a phone: upright, and sideways in a notebook, a replay and the full screen. */
const PHONES = [
  [272, 500],
  [272, 420],
  [662, 220],
  [590, 240],
  [844, 310],
];

function* layouts() {
  for (const contents of CONTENTS) {
    for (const [width, height] of [
      ...REAL,
      [242, 351],
      [242, 240],
      [358, 560],
      [560, 300],
      ...PHONES,
    ]) {
      yield [layOut(width, height, contents), contents];
    }
  }
}

test("on real screens the longest rows fit, and one deck keeps its wings", () => {
  for (const contents of [CASTLE, { ...CASTLE, cells: 2 }, MOUNT]) {
    for (const [width, height] of REAL) {
      const layout = layOut(width, height, contents);
      assert.deepEqual([layout.shape, layout.height], [contents.shape, height]);
      assert.ok(layout.cardWidth >= 50);
      assert.ok(strip(layout, contents.depth) >= LEGIBLE_STRIP[layout.shape]);
    }
  }
});

test("on a phone no card is cut off or too thin, and the table keeps its shape in play", () => {
  for (const contents of [CASTLE, { ...CASTLE, cells: 1 }, MOUNT]) {
    for (const [width, height] of PHONES) {
      const dealt = contents.depth - 12;
      const [first, later] = [dealt, dealt + 6].map((longest) =>
        layOut(width, height, { ...contents, longest }),
      );
      assert.deepEqual(first.places, later.places);
      assert.equal(later.height, height);
      assert.ok(first.cardWidth >= WIDTH.awkward, `${first.cardWidth} in ${width} by ${height}`);
    }
  }
});

const filled = (layout, length) =>
  Object.fromEntries(
    Object.keys(layout.places).map((pile) => [
      pile,
      Array(/[fc]/.test(pile) ? 1 : length).fill("AS"),
    ]),
  );

test("the longest rows stay on the table, legible and apart", () => {
  for (const [layout, { depth }] of layouts()) {
    const { shape, cardWidth } = layout;
    const legible =
      shape === "wings" ? SMALL_STRIP : Math.min(LEGIBLE_STRIP[shape], cardWidth * 0.55);
    assert.ok(strip(layout, depth) >= legible);
    const boxes = Object.keys(layout.places).map((pile) => cardsBox(layout, pile, depth));
    boxes.forEach((box, index) => {
      assert.ok(box.x >= 0 && box.x + box.width <= layout.width);
      assert.ok(box.y >= 0 && box.y + box.height <= layout.height);
      for (const other of boxes.slice(0, index)) {
        const across = box.x < other.x + other.width && other.x < box.x + box.width;
        assert.ok(!(across && box.y < other.y + other.height && other.y < box.y + box.height));
      }
    });
  }
});

test("every card is hit where it shows", () => {
  for (const [layout, { depth }] of layouts()) {
    const piles = filled(layout, depth);
    for (const [pile, { length }] of Object.entries(piles)) {
      for (let index = 0; index < length; index++) {
        const point = centre(visibleBox(layout, pile, length, index));
        assert.deepEqual(hitTest(layout, piles, point), { pile, index });
        assert.equal(cardUnder(layout, pile, length, point), index);
      }
    }
  }
});

test("wings fan outwards, and become columns when narrow", () => {
  const layout = layOut(900, 500, CASTLE);
  const freeCard = (pile) => cardsBox(layout, pile, 6, 5).x;
  assert.ok(freeCard("4") < layout.places[4].x && layout.places[4].x < layout.places.f4.x);
  assert.ok(freeCard("5") > layout.places[5].x && layout.places[5].x > layout.places.f1.x);
  assert.equal(layout.places[5].y, layout.places[1].y);
  assert.equal(layOut(400, 500, CASTLE).shape, "columns");
});

test("a drop goes to the pile that it overlaps most, or to none", () => {
  const layout = layOut(900, 500, MOUNT);
  const piles = filled(layout, 3);
  const { x, y } = layout.places[2];
  assert.deepEqual(pilesUnder(layout, piles, { x: x + layout.cardWidth * 0.4, y }), ["2", "3"]);
  assert.deepEqual(pilesUnder(layout, piles, { x, y: y + 250 }), ["2"]);
  assert.deepEqual(pilesUnder(layout, piles, { x: -200, y }), []);
});

test("arrow keys reach every pile", () => {
  for (const [layout] of layouts()) {
    const reached = new Set(["1"]);
    for (const pile of reached) {
      for (const [x, y] of [
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
      ])
        reached.add(neighbour(layout, pile, { x, y }));
    }
    assert.equal(reached.size, Object.keys(layout.places).length);
  }
});
