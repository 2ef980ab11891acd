#!/usr/bin/env bash
# The pages in the browsers other than Chromium.
set -euo pipefail

npm --prefix tests/browser run test:slow
