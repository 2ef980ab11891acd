#!/usr/bin/env bash
# Type-checks the code that only Windows compiles. Nothing is run there.
set -euo pipefail

target=x86_64-pc-windows-msvc
if [ ! -d "$(rustc --print target-libdir --target $target)" ]; then
  if command -v micromamba >/dev/null; then
    version=$(rustc --version | cut -d' ' -f2)
    sysroot=${XDG_CACHE_HOME:-$HOME/.cache}/ponghauki-ci/rust-std-$target-$version
    [ -d "$sysroot/lib/rustlib/$target" ] ||
      CONDA_OVERRIDE_WIN=10 micromamba create --quiet --yes --prefix "$sysroot" --channel conda-forge \
        --no-deps "rust-std-$target=$version"
    export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS="--sysroot $sysroot"
  else
    rustup target add $target
  fi
fi
# Nothing is linked, so Zstandard's C need not be compiled for Windows.
cargo clippy --locked --target $target --config "target.$target.zstd.rustc-link-lib=['zstd']" -- -D warnings
