// A control that is disabled, hidden or removed would drop the keyboard's focus to the top of the page.

/** Where the focus goes instead, the best first. A field would bring up a phone's keyboard. */
const HEIRS = [".primary", "[data-offer]", "[data-point]", "button, a"];

/** @param {Element} control */
function isUsable(control) {
  return control.getClientRects().length > 0 && !control.matches(":disabled");
}

/** @param {HTMLElement} main */
export function keepFocusIn(main) {
  /** What last had the focus, and the part of the view that it was in. @type {[Element, Element] | null} */
  let last = null;
  addEventListener("focusin", ({ target }) => {
    last = target instanceof Element && main.contains(target) ? [target, target.closest(".stage, .editor, .card") ?? main] : null;
  });
  new MutationObserver(() => {
    if (!last || isUsable(last[0]) || ![document.body, last[0]].includes(document.activeElement ?? document.body)) return;
    const [, part] = last;
    const heir = HEIRS.flatMap((kind) => [...part.querySelectorAll(kind)]).find(isUsable);
    if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  }).observe(main, { subtree: true, childList: true, attributeFilter: ["disabled", "hidden"] });
}
