"""Notices whenever a board shows, or says to a screen reader, a value that it did not have."""

_WATCH = r"""{
  const check = text => {
    const found = /.{0,40}\b(undefined|null|NaN)\b.{0,40}/.exec(text);
    if (found) noteMissingValue(found[0]);
  };
  new MutationObserver(changes => {
    for (const {target, attributeName, addedNodes} of changes) {
      const inBoard = target.closest?.(".cw");
      if (inBoard && attributeName) check(target.getAttribute(attributeName) ?? "");
      for (const node of addedNodes) {
        const parts = inBoard || node.matches?.(".cw") ? [node] : node.querySelectorAll?.(".cw");
        for (const part of parts ?? []) check(part.outerHTML ?? part.data);
      }
    }
  }).observe(document, {subtree: true, childList: true, attributes: true});
  const {fillText} = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    check(`${text}`);
    fillText.call(this, text, ...place);
  };
}"""


def watch_for_missing_values(page, found):
    """From the next page on, add to `found` each "undefined", "null" or "NaN", with its context."""
    page.expose_function("noteMissingValue", lambda text: found.append(text))
    page.add_init_script(_WATCH)
