import assert from "node:assert/strict";
import { test } from "node:test";
import { printingFor } from "../art/pack.js";
import { layOut, overlap } from "./geometry.js";
import { indexBoxes, placeLabel } from "./overlays.js";

const MOUNT = { shape: "columns", rows: 12, foundations: 12, cells: 0, depth: 24, longest: 12 };
const CASTLE = { ...MOUNT, shape: "wings", rows: 8, foundations: 4, depth: 19, longest: 6 };

test("an arrow's label hides no card's index, however short the arrow is", () => {
  for (const contents of [CASTLE, MOUNT]) {
    for (const [width, height] of [
      [666, 443],
      [934, 443],
      [1398, 753],
    ]) {
      const layout = layOut(width, height, { ...contents, large: false });
      const names = Object.keys(layout.places);
      const rows = names.filter((pile) => +pile);
      const held = (pile) => (+pile ? contents.longest - ((pile * 5) % 6) : 1);
      const piles = Object.fromEntries(names.map((pile) => [pile, Array(held(pile)).fill("TS")]));
      const indices = indexBoxes(layout, printingFor(layout, {}), piles);
      for (const from of rows) {
        for (const to of names.filter((pile) => pile !== from)) {
          const label = placeLabel(layout, piles, { from, to, count: 1 }, 44, indices);
          const hidden = Math.max(...indices.map((index) => overlap(index, label)));
          assert.equal(hidden, 0, `${contents.shape} at ${width}: ${from}-${to}`);
        }
      }
    }
  }
});
