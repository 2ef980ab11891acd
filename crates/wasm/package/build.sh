#!/usr/bin/env bash
# Builds dist, around the same WebAssembly as the static site. `npm pack` runs this first.
set -euo pipefail
cd "$(dirname "$0")"
PATH=$PWD/node_modules/.bin:$PATH

(cd ../../.. && cargo wasm)
rm -rf dist target
bundle=(esbuild --bundle --target=es2022 --log-level=warning)
"${bundle[@]}" src/worker.js --minify --outfile=target/worker.txt
"${bundle[@]}" src/index.js --format=esm --outdir=dist
"${bundle[@]}" src/element.js --format=esm --outdir=dist --minify --loader:.css=text
cp "${CARGO_TARGET_DIR:-../../../target}/wasm32-unknown-unknown/wasm/ponghauki_wasm.wasm" dist/ponghauki.wasm
# npm packs no link.
cp ../../../LICENSE dist

# tsc turns the JSDoc into a declaration for each module, and each entry's are then joined.
tsc --project tsconfig.json
cp ../../web/pages/*.d.ts target/types/web/pages
for entry in index element; do
  dts-bundle-generator --silent --no-banner --no-check --export-referenced-types=false \
    --project tsconfig.json --out-file "dist/$entry.d.ts" "target/types/wasm/package/src/$entry.d.ts"
done
grep -v '^import' src/globals.d.ts >>dist/element.d.ts
