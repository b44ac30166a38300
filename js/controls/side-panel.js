/** @import { BoardView } from "../board.js" */
/** @import { Mode } from "../types.js" */
import { button, focused, h, setText, show } from "../dom.js";

/**
 * A tab of the side panel.
 * @typedef {object} Tab
 * @property {HTMLElement} element Its contents, in a column that scrolls if it must.
 * @property {(visible: unknown) => void} show Brings it to the front, or closes it.
 */

/**
 * The one panel beside the table, or under it on a narrow board. It shows the page of the board's
 * mode. The playing mode has tabs in place of a page, which the player opens and closes.
 */
export class SidePanel {
  /** @param {BoardView} board */
  constructor(board) {
    this.board = board;
    /** @type {HTMLElement} */
    this.element = h("div.cw-side", { hidden: "" });
    /** @type {Map<Mode["name"], HTMLElement>} */
    this.pages = new Map();
    this.tabsOpen = false;
    /** @type {HTMLElement | undefined} */
    this.shown = undefined;
    /** @type {Map<HTMLElement, HTMLElement>} Each tab's contents, with its button. */
    this.tabs = new Map();
    this.tabList = h("div.cw-tabs", {
      role: "tablist",
      onkeydown: (/** @type {any} */ { key, target }) => {
        if (key !== "ArrowLeft" && key !== "ArrowRight") return;
        const next = key === "ArrowLeft" ? target.previousSibling : target.nextSibling;
        next?.focus();
        next?.click();
      },
    });
    const close = () => this.openTabs(false);
    /** @type {HTMLElement} */
    this.tabbed = h("div.cw-page", { hidden: "" }, header(this.tabList, "Close panel", close));
    this.element.append(this.tabbed);
    /** The toolbar's button, which is named after the first tab. */
    this.opener = button("Panel", () => this.openTabs(this.shown !== this.tabbed), {
      icon: "M4 20V11M10 20V4M16 20v-7M21 20H3",
      compact: true,
    });
    this.opener.setAttribute("aria-expanded", "false");
    show(this.opener, false);
    board.onSnapshot(() => this.draw());
  }

  /**
   * @param {string} title
   * @param {...Node} children
   * @returns {Tab}
   */
  addTab(title, ...children) {
    const element = this.tabbed.appendChild(body(title, children));
    const choose = () => {
      for (const [other, tab] of this.tabs) {
        show(other, other === element);
        tab.setAttribute("aria-selected", `${other === element}`);
      }
    };
    const tab = this.tabList.appendChild(button(title, choose));
    tab.setAttribute("role", "tab");
    this.tabs.set(element, tab);
    show(element, false);
    tab.setAttribute("aria-selected", "false");
    if (this.tabs.size === 1) {
      choose();
      setText(/** @type {Node} */ (this.opener.lastChild), title);
      show(this.opener, true);
    }
    this.opener.title = [...this.tabs.values()].map((each) => each.textContent).join(", ");
    return {
      element,
      show: (visible) => {
        if (visible) {
          choose();
          this.openTabs(true);
        } else if (!element.hidden) this.openTabs(false);
      },
    };
  }

  /**
   * Adds the page that is on show for as long as the board is in a mode.
   * @param {Mode["name"]} mode
   * @param {string} title
   * @param {string | null} closeLabel The name of the button that leaves the mode. A page with no
   *   such button has no heading either.
   * @param {...Node} children
   */
  addModePage(mode, title, closeLabel, ...children) {
    const leave = () => this.board.send("leave");
    const top = closeLabel && header(h("span.cw-title", null, title), closeLabel, leave);
    const page = h("div.cw-page", { hidden: "" }, top, body(title, children));
    this.pages.set(mode, this.element.appendChild(page));
  }

  /**
   * The tabs are about the game, so opening them leads back to it.
   * @param {boolean} open
   */
  openTabs(open) {
    this.tabsOpen = open;
    if (open && this.board.snapshot.previewing) this.board.send("leave");
    this.draw();
  }

  draw() {
    const { board, tabbed } = this;
    const shown = this.pages.get(board.snapshot.mode.name) ?? (this.tabsOpen ? tabbed : undefined);
    if (shown === this.shown) return;
    const active = focused(this.element);
    this.shown = shown;
    for (const page of [tabbed, ...this.pages.values()]) show(page, page === shown);
    show(this.element, shown);
    board.frame.classList.toggle("cw-panelled", !!shown);
    this.opener.setAttribute("aria-expanded", `${shown === tabbed}`);
    board.refit();
    if (this.element.contains(active)) board.focus();
  }
}

/**
 * @param {Node} title
 * @param {string} label
 * @param {() => unknown} close
 */
const header = (title, label, close) =>
  h(
    "div.cw-header",
    null,
    title,
    button(label, close, { icon: "M6 6l12 12M18 6 6 18", iconOnly: true }),
  );

/**
 * @param {string} title
 * @param {Node[]} children
 * @returns {HTMLElement}
 */
const body = (title, children) =>
  h("div.cw-body", { role: "group", "aria-label": title, tabindex: 0 }, ...children);
