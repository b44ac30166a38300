import { defineElement } from "../replay/element.js";
import { Viewer } from "./viewer.js";

/** @param {string} name The name of the traces' element. */
export function define(name) {
  defineElement(name, (story) => new Viewer(story));
}
