import { button, setText } from "../dom.js";

const ICONS = { play: "M7 5v14l12-7z", pause: "M8 5v14M16 5v14" };

/** @param {() => void} toggle */
export const playButton = (toggle) =>
  button("Play", toggle, { icon: ICONS.play, primary: true, title: "Play or pause (Space)" });

/**
 * @param {HTMLElement} play A `playButton`.
 * @param {boolean} playing
 */
export function showPlaying(play, playing) {
  setText(/** @type {Node} */ (play.lastChild), playing ? "Pause" : "Play");
  play.querySelector("path")?.setAttribute("d", playing ? ICONS.pause : ICONS.play);
}
