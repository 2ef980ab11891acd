#!/usr/bin/env bash
# The npm package as a stranger gets it: packed, installed in a fresh project, and used from Node,
# TypeScript, a script tag and Vite.
set -euo pipefail

# shellcheck source=.ci/toolchain.sh
source .ci/toolchain.sh wasm32-unknown-unknown
PROJECT=$(mktemp -d)
trap 'rm -rf "$PROJECT"' EXIT
export PROJECT npm_config_audit=false npm_config_fund=false

# The tests hold the package to the binary, which .ci/run has built.
npm --prefix crates/wasm/package ci
npm pack ./crates/wasm/package --pack-destination "$PROJECT"
echo '{"private": true, "type": "module"}' >"$PROJECT/package.json"
npm --prefix "$PROJECT" install "$PROJECT"/ponghauki-*.tgz typescript@5.9.3 vite@8.4.6 vite-7@npm:vite@7.3.8
node --test --test-concurrency=1 --test-reporter=spec tests/browser/npm/*.test.js
