import assert from "node:assert/strict";
import { test } from "node:test";
import { stretches } from "./review.js";

/** @type {[string, number, number, number | null, string][]} */
const GAMES = [
  ["thrown away", 3, 4, 4, "winnable 3, turn 1, unwinnable 6"],
  ["thrown away by the first move", 0, 1, 1, "turn 1, unwinnable 9"],
  ["thrown away by the last move", 9, 10, 10, "winnable 9, turn 1"],
  ["still winnable", 10, 11, null, "winnable 10"],
  ["never winnable", -1, 0, null, "unwinnable 10"],
  ["lost at an uncertain move", 3, 6, null, "winnable 3, unknown 3, unwinnable 4"],
  ["not settled at all", -1, 11, null, "unknown 10"],
];

for (const [name, last_winnable, first_lost, losing_move, expected] of GAMES) {
  test(`the timeline of a game ${name}`, () => {
    const found = stretches({ length: 10, last_winnable, first_lost, losing_move });
    assert.equal(found.map(([kind, moves]) => `${kind} ${moves}`).join(", "), expected);
  });
}
