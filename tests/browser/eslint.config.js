import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["crates/wasm/package/{dist,target}/**"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "no-var": "error" } },
  { files: ["benches/**", "tests/browser/**"], languageOptions: { globals: globals.node } },
];
