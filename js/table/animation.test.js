import assert from "node:assert/strict";
import { test } from "node:test";
import { stagesOf } from "../piles.js";
import { Animator } from "./animation.js";
import { layOut } from "./geometry.js";

const layout = layOut(900, 500, {
  cells: 0,
  longest: 1,
  shape: "columns",
  rows: 3,
  foundations: 1,
  depth: 9,
  large: false,
});
const START = { 1: ["9S", "8H"], 2: ["8H"], 3: ["9D"], f1: [] };
const STAGES = stagesOf({
  rows: [[], ["8H", "9S"], ["9D", "8H"]],
  foundations: [[]],
  cells: [],
  trail: {
    steps: [
      ["1", "3", 1],
      ["1", "2", 1],
    ],
  },
});

function started() {
  const animator = new Animator();
  animator.glide(START, layout, 0);
  return animator;
}

test("a trail is shown in order, and then the cards rest", () => {
  const animator = started();
  animator.replay(STAGES, 0);
  assert.ok(animator.advance(layout, 1));
  assert.deepEqual(animator.piles, { 1: ["9S"], 2: ["8H"], 3: ["9D", "8H"], f1: [] });
  assert.ok(animator.advance(layout, 300));
  assert.deepEqual(animator.piles[2], ["8H", "9S"]);
  assert.ok(!animator.advance(layout, 1000));
});

test("of two equal cards only the one that moved flies", () => {
  const animator = started();
  const moved = animator.sprites[1][1];
  animator.glide(STAGES[0], layout, 0);
  assert.equal(animator.sprites[3][1], moved);
  assert.deepEqual(
    Object.values(animator.sprites)
      .flat()
      .filter((sprite) => sprite.flying),
    [moved],
  );
});

test("a card let go glides back from where it was", () => {
  const animator = started();
  const [card] = animator.sprites[2];
  const home = card.x;
  animator.carry([card], { x: home + 100, y: 0 });
  animator.glide(START, layout, 0);
  animator.advance(layout, 50);
  assert.ok(home < card.x && card.x < home + 100);
  animator.advance(layout, 1000);
  assert.equal(card.x, home);
});

test("with reduced motion one frame is enough", () => {
  const animator = Object.assign(started(), { reducedMotion: true });
  animator.replay(STAGES, 0);
  assert.ok(!animator.advance(layout, 0));
  assert.deepEqual(animator.piles, STAGES[1]);
});
