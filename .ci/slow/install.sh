#!/usr/bin/env bash
# What a stranger gets: an installed binary that needs no checkout, and a rules crate that stands alone.
set -euo pipefail

checkout=$PWD
scratch=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$scratch"' EXIT

read -ra install < <(grep -om1 'cargo install [^`]*' README.md)
CARGO_INSTALL_ROOT=$scratch "${install[@]}"
export PATH="$scratch/bin:$PATH"
mkdir "$scratch/empty"
cd "$scratch/empty"

printf 'position fen xo.xo x\ngo\n' | ponghauki | grep -x 'bestmove a3b2'
ponghauki match --engine ponghauki --engine level:random --games 10 --json | grep -o '"games":10,'

ponghauki serve --port 0 --data store >address &
server=$!
for _ in $(seq 100); do
  grep -q http:// address && break
  sleep 0.1
done
page=$(curl --silent --show-error --fail --noproxy '*' "$(grep -om1 'http://127.0.0.1:[0-9]*' address)")
grep -om1 "Pong Hau K" <<<"$page"

cargo init --quiet --vcs none --name stranger
cargo add --quiet --path "$checkout/crates/rules"
# shellcheck disable=SC2016 # The backticks are Markdown's.
sed -n '/^```rust$/,/^```$/{/^```/!p}' "$checkout/README.md" >src/main.rs
cargo run --quiet
[ "$(grep -c '^name = ' Cargo.lock)" = 2 ]
