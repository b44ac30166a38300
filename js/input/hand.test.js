import assert from "node:assert/strict";
import { test } from "node:test";
import { moveText } from "../piles.js";
import { Hand } from "./hand.js";

const SNAPSHOT = {
  rows: [["KD", "8S", "7S"], ["9H"], [], ["2H"], ["3C", "8D"]],
  cells: [["QD"], []],
  obvious: [{ from: "5", to: "2", count: 1 }],
  foundations: [["AS"], ["AH"]],
  grips: { 1: 2, 2: 1, 3: 0, 4: 1, 5: 1, f1: 0, f2: 0 },
  legal: [
    { from: "1", to: "2", count: 2 },
    { from: "1", to: "3", count: 1 },
    { from: "1", to: "3", count: 2 },
    { from: "4", to: "f2", count: 1 },
  ],
};

const tap = (pile, index, time = 0) => ["tap", { pile, index }, time];

const GESTURES = {
  "a run drags as a unit": [
    [
      ["lift", "1", 1],
      ["drop", ["2"]],
    ],
    "1-2x2",
  ],
  "a drop prefers a pile that accepts": [
    [
      ["lift", "1", 1],
      ["drop", ["4", "2"]],
    ],
    "1-2x2",
  ],
  "an illegal drop is sent, to learn why": [
    [
      ["lift", "1", 2],
      ["drop", ["4"]],
    ],
    "1-4",
  ],
  "a drop on nothing is no move": [
    [
      ["lift", "1", 2],
      ["drop", []],
    ],
    "",
  ],
  "a drop mostly on its own pile is no move": [
    [
      ["lift", "1", 1],
      ["drop", ["1", "2"]],
    ],
    "",
  ],
  "a card dropped on any foundation goes to that of its suit": [
    [
      ["lift", "4", 0],
      ["drop", ["f1"]],
    ],
    "4-f2",
  ],
  "a covered card does not lift": [
    [
      ["lift", "1", 0],
      ["drop", ["3"]],
    ],
    "why 1x3",
  ],
  "click then click": [[tap("1", 2), tap("3", -1)], "1-3"],
  "a click takes the part of the run that fits": [[tap("1", 2), tap("2", 0)], "1-2x2"],
  "a double click plays up": [[tap("4", 0), tap("4", 0, 200)], "4-f2"],
  "a double click that cannot is explained": [[tap("2", 0), tap("2", 0, 200)], "2-f"],
  "a slow second click puts down": [[tap("4", 0), tap("4", 0, 900), tap("3", -1)], ""],
  "a click on the felt puts down": [[tap("4", 0), ["tap", null, 0], tap("3", -1)], ""],
  "a double click plays up while another card is held": [
    [tap("1", 2), tap("4", 0, 900), tap("4", 0, 1100)],
    "4-f2",
  ],
  "a double click plays up the card that is held": [
    [tap("4", 0), tap("4", 0, 900), tap("4", 0, 1100)],
    "4-f2",
  ],
  "a click on a card that has no use is refused with the reason": [
    [tap("4", 0), tap("2", 0)],
    "4-2",
  ],
  "one tap makes the obvious move, and a double click only one": [
    [tap("5", 1), tap("5", 0, 200)],
    "5-2",
  ],
  "a double click on the target makes no second move, even with one tap": [
    [tap("2", 0), tap("5", 1, 900), tap("5", 1, 1100)],
    "2-5",
  ],
  "the key for free cells takes the first that is empty": [
    [["activate", "2"], ["useCell"]],
    "2-c2",
  ],
  "the key for free cells takes only the free card of a sequence": [
    [["activate", "1"], ["useCell"]],
    "1-c2",
  ],
  "the key for free cells picks a parked card up": [[["useCell"], ["activate", "3"]], "c1-3"],
  "Enter takes the whole run": [
    [
      ["activate", "1"],
      ["activate", "3"],
    ],
    "1-3x2",
  ],
  "Enter again takes one fewer": [
    [
      ["activate", "1"],
      ["activate", "1"],
      ["activate", "3"],
    ],
    "1-3",
  ],
};

for (const [name, [steps, expected]] of Object.entries(GESTURES)) {
  test(name, () => {
    const sent = [];
    const hand = new Hand(() => SNAPSHOT, {
      move: (move) => sent.push(moveText(move)),
      stuck: (pile, count) => sent.push(`why ${pile}x${count}`),
      changed: () => {},
    });
    for (const [method, ...values] of steps) hand[method](...values);
    assert.equal(sent.join(), expected);
    assert.equal(hand.held, null);
  });
}
