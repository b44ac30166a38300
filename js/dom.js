/** @typedef {Node | string | null | undefined | false} Child */

const CONTROLS = ["button", "input", "select", "textarea", "summary"];

/**
 * Makes an element from "tag.class.class". Strings become text nodes, never markup.
 * @param {string} selector
 * @param {Record<string, any> | null} [attributes] Those named "on…" are listeners.
 * @param {...Child} children
 * @returns {any}
 */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  // Safari focuses a clicked control only if it has a tabindex. Otherwise the notebook's cell
  // would get the focus, and with it the next key.
  if (CONTROLS.includes(tag)) element.tabIndex = 0;
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null) element.setAttribute(name, value);
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {string} outline A path to stroke, in a box 24 units square. */
export function icon(outline) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.setAttribute("class", "cw-icon");
  path.setAttribute("d", outline);
  svg.append(path);
  return svg;
}

/**
 * A double-click counts as one press, unless the button `repeats`, as Undo does.
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} action
 * @param {{icon?: string, title?: string, primary?: boolean, compact?: boolean, iconOnly?: boolean, repeats?: boolean}} [look]
 * @returns {HTMLButtonElement}
 */
export function button(label, action, look = {}) {
  const element = h(
    "button",
    {
      type: "button",
      title: look.title ?? (look.iconOnly || look.compact ? label : null),
      onclick: (/** @type {MouseEvent} */ event) => {
        const second = event.detail > 0 && event.detail % 2 === 0 && !look.repeats;
        if (!second && element.getAttribute("aria-disabled") !== "true") action(event);
      },
    },
    look.icon && icon(look.icon),
    h(look.iconOnly ? "span.cw-sr" : look.compact ? "span.cw-compact" : "span", null, label),
  );
  element.classList.toggle("cw-primary", !!look.primary);
  return element;
}

/**
 * A labelled checkbox.
 * @param {string} label
 * @param {(checked: boolean) => unknown} action
 * @returns {[HTMLElement, HTMLInputElement]}
 */
export function checkbox(label, action) {
  const box = h("input", { type: "checkbox", onchange: () => action(box.checked) });
  return [h("label.cw-check", null, box, label), box];
}

/**
 * Leaves equal options alone, so that an open menu stays open.
 * @param {HTMLSelectElement} select
 * @param {string[][]} options Values with their labels.
 * @param {string} chosen
 */
export function fillMenu(select, options, chosen) {
  if (select.textContent !== options.map(([, label]) => label).join("")) {
    select.replaceChildren(...options.map(([value, label]) => h("option", { value }, label)));
  }
  if (select.value !== chosen) select.value = chosen;
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard focus.
 * @param {HTMLElement} element
 * @param {unknown} enabled
 */
export function enable(element, enabled) {
  element.setAttribute("aria-disabled", String(!enabled));
}

/**
 * @param {HTMLElement} element
 * @param {unknown} visible
 */
export function show(element, visible) {
  element.hidden = !visible;
}

/**
 * Leaves equal text alone, so that a screen reader does not repeat it.
 * @param {Node} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * The focused element, even inside a shadow root.
 * @param {Node} near
 */
export function focused(near) {
  return /** @type {Document | ShadowRoot} */ (near.getRootNode()).activeElement;
}
