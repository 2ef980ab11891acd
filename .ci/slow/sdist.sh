#!/usr/bin/env bash
# The Python source package builds with the oldest maturin that it allows, and needs nothing else.
set -euo pipefail

checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR=$checkout/target MATURIN_PEP517_ARGS="--profile dev"

/usr/bin/python3 -m venv "$scratch/environment"
export PATH="$scratch/environment/bin:$PATH"
pip install --quiet "$(grep -om1 'maturin>=[0-9.]*' crates/python/pyproject.toml | tr '>' =)"
maturin sdist --manifest-path crates/python/Cargo.toml --out "$scratch"
cd "$scratch"
tar -xf ponghauki-*.tar.gz
grep -x 'License-File: LICENSE' ponghauki-*/PKG-INFO
grep -x '# ponghauki' ponghauki-*/PKG-INFO
pip install --quiet --no-build-isolation ponghauki-*.tar.gz
python -c 'import ponghauki'
