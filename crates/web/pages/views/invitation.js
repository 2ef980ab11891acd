// A table's code, and its link as text and as a QR code, at an address that others can open.

/** @import { Context, QrCode } from "../types.js" */
import { isOnlyLocal, linkTo, sharedBases } from "../address.js";
import { call, newestOnly } from "../api.js";
import { choice, field, note, shareBox } from "../controls.js";
import { fill, html, svg } from "../dom.js";
import { attempt } from "../trouble.js";

/** The blank modules that a scanner needs around a code. */
const MARGIN = 4;

/** @param {QrCode} code */
function qrPicture({ size, path }) {
  const viewBox = `${-MARGIN} ${-MARGIN} ${size + 2 * MARGIN} ${size + 2 * MARGIN}`;
  return svg("svg", { viewBox, role: "img", "aria-label": "The invitation, for a phone to scan" }, svg("path", { d: path }));
}

/**
 * @param {Context} context
 * @param {string} code
 */
export function invitation({ about, signal }, code) {
  const [bases, share, qr, nextQr] = [sharedBases(about), shareBox(), html("div", { class: "qr" }), newestOnly(signal)];
  const [first = location.href] = bases;

  /** @param {string} base */
  async function show(base) {
    const text = (share.input.value = linkTo("friend", { code }, base));
    fill(qr);
    if (!isOnlyLocal(base)) fill(qr, qrPicture(await call("qr", { body: { text }, signal: nextQr() })));
  }

  const cure = about.private ? "start the server with --host 0.0.0.0" : "open this page at the computer's address on their network";
  attempt(() => show(first));
  return html(
    "div",
    { class: "invitation" },
    html("div", {}, html("p", { class: "code" }, code), qr),
    share.element,
    bases.length > 1 && field("This computer's address", choice(bases.map((base) => [base, new URL(base).host]), first, show)),
    isOnlyLocal(first) && note(`Only this computer can open the link. To let others in, ${cure}.`),
  );
}
