#!/usr/bin/env bash
# The formatters, linters and type checkers of every language but Python.
set -euo pipefail

cargo fmt --all --check
cargo clippy --workspace --all-targets --all-features -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc --workspace --all-features --no-deps

dependencies=$(cargo tree --package ponghauki-rules --edges all --all-features --target all --prefix none | tail -n +2)
if [ -n "$dependencies" ]; then
  echo "The rules crate must have no dependencies, and has: $dependencies" >&2
  exit 1
fi

for manifest in Cargo.toml crates/*/Cargo.toml; do
  shipped=$(cargo package --quiet --list --allow-dirty --package "$(sed -n '0,/^name = /s/^name = "\(.*\)"/\1/p' "$manifest")")
  if [ "$(grep -cxE 'LICENSE|README.md' <<<"$shipped")" != 2 ]; then
    echo "$manifest must ship LICENSE and README.md" >&2
    exit 1
  fi
done

git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck
git ls-files -z 'docs/*.c' 'tests/*.c' | xargs -0 gcc -Wall -Wextra -Wpedantic -Werror -fsyntax-only

for tools in tests/browser tests/starters; do
  npm --prefix "$tools" run lint
  npm --prefix "$tools" run types
done

javac -Xlint:all -Werror -d target/starters docs/starters/java/Bot.java
# Google's rules are all warnings, which checkstyle does not fail on.
findings=$(checkstyle -c /google_checks.xml docs/starters/java/Bot.java)
if grep WARN <<<"$findings"; then exit 1; fi
