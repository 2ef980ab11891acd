#!/usr/bin/env bash
# Lints and type-checks the pages, then drives them in Chromium and Firefox against the real server.
set -euo pipefail

bash .ci/install.sh chromium firefox-esr
command -v npm >/dev/null || bash .ci/install.sh nodejs npm
cargo test --no-run --quiet
cd tests/browser
npm ci --no-audit --no-fund
npm run lint
npm run types
npm test
