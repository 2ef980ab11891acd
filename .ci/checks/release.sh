#!/usr/bin/env bash
# Programs written against the released libraries keep compiling.
set -euo pipefail

released=937820b
version=0.51.0
tools=${XDG_CACHE_HOME:-$HOME/.cache}/ponghauki-ci/cargo-semver-checks-$version
# It runs for seconds, so it is built for a short build rather than for speed.
[ -x "$tools/bin/cargo-semver-checks" ] ||
  CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_DEBUG=0 \
    cargo install --quiet --locked --root "$tools" cargo-semver-checks@$version

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/source"
git archive $released | tar -x -C "$scratch/source"
mapfile -t libraries < <(cd "$scratch/source/crates" && dirname -- */Cargo.toml)

# Made here, and not by the tool, so that both sides use their locked dependencies.
describe() {
  RUSTC_BOOTSTRAP=1 RUSTDOCFLAGS="-Z unstable-options --output-format json --document-private-items --document-hidden-items --cap-lints allow" \
    cargo doc --quiet --locked --no-deps --lib --all-features --manifest-path "$1/Cargo.toml" \
    --target-dir "target/api/$2" "${libraries[@]/#/--package=ponghauki-}"
}
describe "$scratch/source" released
describe . current

# The tool cannot follow a re-export into another crate. tests/moved.rs uses these by their old paths.
moved='^  (enum ponghauki_lab::Edit|struct ponghauki_web::Atlas), previously in'

for library in "${libraries[@]}"; do
  if ! "$tools/bin/cargo-semver-checks" semver-checks --release-type minor --color never \
    --baseline-rustdoc "target/api/released/doc/ponghauki_$library.json" \
    --current-rustdoc "target/api/current/doc/ponghauki_$library.json" >"$scratch/report" 2>&1; then
    sed -n '/^Failed in:$/,/^$/{/^  /p}' "$scratch/report" >"$scratch/breaks"
    if [ ! -s "$scratch/breaks" ] || grep -qvE "$moved" "$scratch/breaks"; then
      cat "$scratch/report"
      exit 1
    fi
  fi
  echo "ponghauki-$library keeps its released interface"
done
