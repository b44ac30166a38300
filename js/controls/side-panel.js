/** @import { BoardView } from "../board.js" */
import { button, focused, h, setText, show } from "../dom.js";

/**
 * Something in the side panel.
 * @typedef {object} Page
 * @property {HTMLElement} element Its contents, in a column that scrolls if it must.
 * @property {(visible: unknown) => void} show Opens or closes it. A page heeds only a change, so
 *   it may be told at each snapshot. A tab comes to the front each time.
 */

/**
 * The one panel beside the table, or under it on a narrow board. It holds tabs, which the player
 * opens, and pages such as a review, which lie over the tabs while they last. Whatever was opened
 * last is on show.
 */
export class SidePanel {
  /** @param {BoardView} board */
  constructor(board) {
    this.board = board;
    /** @type {HTMLElement} */
    this.element = h("div.cw-side", { hidden: "" });
    /** @type {HTMLElement[]} What is open, with the one on show last. */
    this.stack = [];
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
    const close = () => this.set(this.tabbed, false);
    /** @type {HTMLElement} */
    this.tabbed = h("div.cw-page", { hidden: "" }, header(this.tabList, "Close panel", close));
    this.element.append(this.tabbed);
    /** The toolbar's button, which is named after the first tab. */
    this.opener = button("Panel", () => this.set(this.tabbed, this.stack.at(-1) !== this.tabbed), {
      icon: "M4 20V11M10 20V4M16 20v-7M21 20H3",
      compact: true,
    });
    this.opener.setAttribute("aria-expanded", "false");
    show(this.opener, false);
  }

  /**
   * @param {string} title
   * @param {...Node} children
   * @returns {Page}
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
          this.set(this.tabbed, true);
        } else if (!element.hidden) this.set(this.tabbed, false);
      },
    };
  }

  /**
   * @param {string} title
   * @param {{label: string, action: () => unknown} | null} close Its close button. A page with
   *   none has no heading either, and stays open as a lesson does.
   * @param {...Node} children
   * @returns {Page}
   */
  addPage(title, close, ...children) {
    const element = body(title, children);
    const top = close && header(h("span.cw-title", null, title), close.label, close.action);
    const page = this.element.appendChild(h("div.cw-page", { hidden: "" }, top, element));
    return {
      element,
      show: (visible) => !visible === this.stack.includes(page) && this.set(page, !!visible),
    };
  }

  /**
   * @param {HTMLElement} page
   * @param {boolean} open
   */
  set(page, open) {
    const active = focused(this.element);
    this.stack = [...this.stack.filter((other) => other !== page), ...(open ? [page] : [])];
    const shown = this.stack.at(-1);
    for (const each of this.element.querySelectorAll(".cw-page")) {
      show(/** @type {HTMLElement} */ (each), each === shown);
    }
    show(this.element, shown);
    this.board.frame.classList.toggle("cw-panelled", !!shown);
    this.opener.setAttribute("aria-expanded", `${shown === this.tabbed}`);
    this.board.refit();
    if (this.element.contains(active) && !shown?.contains(active)) this.board.focus();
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
