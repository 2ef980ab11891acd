#!/usr/bin/env bash
# Keeps the fuzz targets formatted, linted and working on their seeds. It does not fuzz.
set -euo pipefail

# With the checkout's folder and settings, most dependencies are built already.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target} CARGO_PROFILE_DEV_DEBUG=line-tables-only
cd tests/fuzz/.package
# The targets test the versions that the product uses.
cp ../../../Cargo.lock .
cargo fmt --check
cargo clippy --all-targets -- -D warnings
for seeds in ../seeds/*; do
  cargo run --quiet --bin "${seeds##*/}" -- "$seeds"/*
done
