/**
 * Tells `listener` whether the page is dark, now and whenever that may have changed.
 * @param {HTMLElement} host The element that the board is put in.
 * @param {AbortSignal} signal
 * @param {(dark: boolean) => void} listener
 * @returns {() => void} Asks again, for when the element has just joined the page.
 */
export function watchTheme(host, signal, listener) {
  const { body, documentElement } = host.ownerDocument;
  const check = () => {
    const declared = body.dataset.jpThemeLight;
    // Other hosts each have their own flag, but all of them use light text on a dark page.
    const [red, green, blue] = (getComputedStyle(host).color.match(/[\d.]+/g) ?? []).map(Number);
    listener(declared ? declared === "false" : red + green + blue > 450);
  };
  const observer = new MutationObserver(check);
  for (const element of [body, documentElement]) observer.observe(element, { attributes: true });
  signal.addEventListener("abort", () => observer.disconnect());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", check, { signal });
  return check;
}
