#!/usr/bin/env bash
# Matches and games by mouse in a real XBoard, on displays that the tests start.
set -euo pipefail

bash .ci/install.sh xboard xvfb xdotool fonts-dejavu-core
cargo test --test integration -- --ignored xboard::
