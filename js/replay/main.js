import { defineElement } from "./element.js";
import { Viewer } from "./viewer.js";

/** @param {string} name The name of the replays' element. */
export function define(name) {
  defineElement(
    name,
    (story, /** @type {Viewer | undefined} */ earlier) =>
      new Viewer(story, earlier?.place.number ?? 0),
  );
}
