#!/usr/bin/env bash
# A crate outside this repository, with the manual's manifest lines and its copy of the example.
set -euo pipefail

checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# With the checkout's versions, folder and settings, the dependencies are built already.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target} CARGO_PROFILE_DEV_DEBUG=line-tables-only

ln -s "$checkout" "$scratch/ponghauki"
cargo new --quiet --lib --vcs none "$scratch/my-rules"
cd "$scratch/my-rules"
cp "$checkout/Cargo.lock" .
# shellcheck disable=SC2016 # The backticks are Markdown's.
sed -n '/^```toml$/,/^```$/{/^```/!p}' "$(grep -rl '^ponghauki-lab = ' "$checkout/docs")" >>Cargo.toml
mkdir tests && cp ../ponghauki/tests/rule_change.rs tests/
cargo test --quiet --test rule_change

# Without the rule change its tests fail, and must say so in the game's own notation.
sed -i 's/Variant::classic().join("a3", "c3").unwrap()/Variant::classic()/' tests/rule_change.rs
if cargo test --quiet --test rule_change >failures 2>&1; then
  echo "the tests pass without the rule change" >&2
  exit 1
fi
grep -Eo -m1 '[xo.]{5} [xo] [0-9]+ after( [abc][123][abc][123])+' failures
grep -Eo -m1 'position = [xo.]{5} [xo]' failures
grep -Eo -m1 'moves: "[abc][123][abc][123]( [abc][123][abc][123])+' failures

# Cargo joins the features of all users of a crate, so the lab must compile with this one too.
cargo add --quiet rhai@~1.27 --no-default-features --features sync
cargo check --quiet --tests
