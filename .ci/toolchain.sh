#!/usr/bin/env bash
# `source .ci/toolchain.sh TARGET` lets the cargo on the PATH build for that target, from then on.
# Where micromamba is installed, rustup may have no server to ask, so conda-forge gives the toolchain.

if [ -d "$(rustc --print target-libdir --target "$1")" ]; then
  return
elif ! command -v micromamba >/dev/null; then
  rustup target add "$1"
  return
fi

toolchain=${XDG_CACHE_HOME:-$HOME/.cache}/ponghauki-ci/rust-1.96.0
[ -x "$toolchain/bin/cargo" ] ||
  micromamba create --quiet --yes --prefix "$toolchain" --channel conda-forge \
    rust=1.96.0 rust-src=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0
export PATH=$toolchain/bin:$PATH
# It has no standard library for MinGW, so cargo compiles one.
[ -d "$toolchain/lib/rustlib/$1" ] || export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std
