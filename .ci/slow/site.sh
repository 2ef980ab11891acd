#!/usr/bin/env bash
# The static site: its own tests, and then those of the pages with the engine in a Worker.
set -euo pipefail

target=${CARGO_TARGET_DIR:-target}
(
  # shellcheck source=.ci/toolchain.sh
  source .ci/toolchain.sh wasm32-unknown-unknown
  cargo clippy --package ponghauki-wasm --target wasm32-unknown-unknown -- -D warnings
  cargo site --server http://127.0.0.1:1
  rm -rf "$target/site-with-server"
  mv "$target/site" "$target/site-with-server"
  cargo site
)
xvfb-run --auto-servernum npm --prefix tests/browser run test:site
TRANSPORT=worker npm --prefix tests/browser test
TRANSPORT=worker npm --prefix tests/browser run test:slow
