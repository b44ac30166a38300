import assert from "node:assert/strict";
import { test } from "node:test";
import { clearArea } from "../art/faces.js";
import { indexEdge, printingFor } from "../art/pack.js";
import { notable, placeBadges } from "./badges.js";
import { layOut, overlap, strip, visibleBox } from "./geometry.js";

const MOUNT = { shape: "columns", rows: 12, foundations: 12, cells: 0, depth: 24, longest: 24 };
const CASTLE = { ...MOUNT, shape: "wings", rows: 8, foundations: 4, depth: 19, longest: 19 };
const mark = (from, to, count, mark = "good") => ({ from, to, count, mark });

test("a badge lies on the card that heads the run, clear of its index and of other badges", () => {
  for (const [width, height] of [
    [666, 443],
    [1398, 753],
    [242, 351],
  ]) {
    for (const large of [false, true]) {
      for (const [contents, longestRun] of [
        [MOUNT, 6],
        [CASTLE, 1],
      ]) {
        const layout = layOut(width, height, { ...contents, large });
        const printing = printingFor(layout, { large_indices: large });
        for (const length of [6, contents.depth]) {
          for (let targets = 1; targets <= 7; targets++) {
            const piles = { 1: Array(length).fill("TS") };
            const all = [];
            for (let count = 1; count <= longestRun; count++) {
              const marks = Array.from({ length: targets }, (_, to) =>
                mark("1", `${to + 2}`, count),
              );
              const badges = placeBadges(layout, printing, piles, marks, null);
              const card = visibleBox(layout, "1", length, length - count);
              const edge = indexEdge(
                layout,
                printing,
                count > 1 ? strip(layout, length) : Infinity,
              );
              const [x, y, across, down] = Object.values(clearArea(printing, edge, count > 1)).map(
                (units) => (units * layout.cardWidth) / 100,
              );
              const clear = { x: card.x + x, y: card.y + y, width: across, height: down };
              assert.ok(badges.length > 0);
              for (const badge of badges) {
                const within = overlap(badge, badge.tinted ? card : clear);
                assert.ok(within > badge.width * badge.height - 0.01);
                assert.ok(all.every((other) => overlap(badge, other) < 0.01));
                all.push(badge);
              }
            }
          }
        }
      }
    }
  }
});

test("taking back is shown only where nothing else keeps the win", () => {
  const back = [mark("f1", "2", 1), mark("f2", "2", 1, "bad")];
  assert.deepEqual(notable([mark("1", "2", 1), ...back]), [mark("1", "2", 1)]);
  const losing = mark("1", "2", 1, "bad");
  assert.deepEqual(notable([losing, ...back]), [back[0], losing]);
});

test("wins are listed shortest first, with taking back only if it wins soonest", () => {
  const win = (from, length) => ({ ...mark(from, "8", 1), length });
  const order = (...marks) => notable(marks).map(({ from }) => from);
  const losing = mark("3", "8", 1, "bad");
  assert.deepEqual(order(losing, win("1", 79), win("2", 77), win("f1", 77)), ["2", "1", "3"]);
  assert.deepEqual(order(win("1", 79), win("f1", 78)), ["f1", "1"]);
});

test("a card with room for one badge has a plain sign only if all its moves agree", () => {
  const layout = layOut(242, 351, CASTLE);
  const printing = printingFor(layout, {});
  for (const [kinds, sign] of [
    [["bad", "good"], "mixed"],
    [["good", "unknown"], "mixed"],
    [["good", "good"], "good"],
    [["bad", "bad"], "bad"],
    [["bad", "unknown"], "unknown"],
    [["good", "thinking"], "thinking"],
  ]) {
    const marks = kinds.map((kind, index) => mark("1", `${index + 2}`, 1, kind));
    const badges = placeBadges(layout, printing, { 1: ["4C"] }, marks, null);
    assert.deepEqual(
      badges.map((badge) => badge.mark),
      [sign],
    );
  }
});
