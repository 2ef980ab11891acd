#!/usr/bin/env bash
# The manual's recipe for GNU parallel, and a tournament of a thousand players.
set -euo pipefail

bash .ci/install.sh parallel
cargo test --test tournament -- --ignored late_work:: swiss::
