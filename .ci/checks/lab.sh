#!/usr/bin/env bash
# The lab's boards against nauty, and its position graph against Graphviz.
set -euo pipefail

bash .ci/install.sh nauty graphviz
cargo test --test integration -- --ignored lab::
