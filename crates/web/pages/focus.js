// A control that is disabled, hidden or removed would drop the keyboard's focus to the top of the page.

/** Where the focus goes instead, the best first. A field would bring up a phone's keyboard. */
const HEIRS = [".primary", "[data-offer]", "[data-point]", "button, a"];

/** @param {Element} control */
function isUsable(control) {
  return control.getClientRects().length > 0 && !control.matches(":disabled");
}

/** @param {HTMLElement} main  In the document, or in a shadow root. */
export function keepFocusIn(main) {
  const root = /** @type {Document | ShadowRoot} */ (main.getRootNode());
  /** What last had the focus, and the part of the view that it was in. @type {[Element, Element] | null} */
  let last = null;
  root.addEventListener("focusin", ({ target }) => {
    last = target instanceof Element && main.contains(target) ? [target, target.closest(".stage, .editor, .card") ?? main] : null;
  });
  new MutationObserver(() => {
    const isDropped = (document.activeElement ?? document.body) === document.body;
    if (!last || isUsable(last[0]) || !(isDropped || root.activeElement === last[0])) return;
    const [, part] = last;
    const heir = HEIRS.flatMap((kind) => [...part.querySelectorAll(kind)]).find(isUsable);
    if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  }).observe(main, { subtree: true, childList: true, attributeFilter: ["disabled", "hidden"] });
}
