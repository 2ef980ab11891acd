// The pages' style sheets, made to hold in a shadow root on somebody else's page.

import theme from "../../../render/styles/theme.css";
import board from "../../../web/pages/styles/board.css";
import page from "../../../web/pages/styles/page.css";
import stage from "../../../web/pages/styles/stage.css";
import element from "./element.css";

export const STYLES = new CSSStyleSheet();

STYLES.replaceSync(
  [theme, page, board, stage, element]
    .join("\n")
    .replace(/:root|^body/gm, ".root")
    // The element's own width counts, and not the window's.
    .replace(/^@media .*width.*\{$/gm, "@media not all {")
    .replace(/(\d)vw/g, "$1cqw")
    // Many pages make their root font small, to reckon in tenths.
    .replace(/(-?[\d.]+)rem/g, "calc($1 * max(1rem, 16px))"),
);
