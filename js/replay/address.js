/** @import { Place } from "./story.js" */

/** Browsers refuse a page that changes its address many times a second. This is in ms. */
const WAIT = 120;

/**
 * The end of a saved page's address: "#12" is the position after move 12, and "#12-2" is that of
 * side line 2. A replay in a notebook has none, because that address is the notebook's.
 */
export class Address {
  /** @param {Place[]} places */
  constructor(places) {
    this.places = places;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    this.timer = undefined;
  }

  /** The place that the address names, or the last before it if the line is shorter. */
  read() {
    const [, ply = 0, line = 0] = location.hash.match(/^#(\d+)(?:-(\d+))?$/) ?? [];
    const named = this.places.findLast((place) => place.line === +line && place.ply <= +ply);
    return named ?? this.places[0];
  }

  /** @param {Place} place */
  write(place) {
    clearTimeout(this.timer);
    const hash = `#${place.ply}${place.line ? `-${place.line}` : ""}`;
    if (hash === (location.hash || "#0")) return;
    const before = location.hash;
    this.timer = setTimeout(() => {
      // The reader has gone to another address meanwhile, and the page is about to follow it.
      if (location.hash !== before) return;
      try {
        // This adds nothing to the history, so Back still leaves the page.
        history.replaceState(null, "", hash);
      } catch {
        // A page that is shown in another's sandboxed frame may not change its address.
      }
    }, WAIT);
  }
}
