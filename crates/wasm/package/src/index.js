// The classes convert values and errors. Every rule is in the WebAssembly.

export { init } from "./call.js";
export { Game, IllegalMoveError } from "./game.js";
export { Player, levels } from "./player.js";
export { Table } from "./table.js";
export { Variant, variants } from "./variant.js";

/** @typedef {import("./variant.js").Edits} Edits */
/** @typedef {import("./variant.js").VariantSource} VariantSource */
/** @typedef {import("./game.js").Outcome} Outcome */
/** @typedef {import("./table.js").Value} Value */
/** @typedef {import("../../../web/pages/types.js").Drawing} Drawing */
/** @typedef {import("../../../web/pages/types.js").Frame} Frame */
/** @typedef {import("../../../web/pages/types.js").Side} Side */
/** @typedef {import("../../../web/pages/types.js").Step} Step */
