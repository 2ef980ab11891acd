#!/usr/bin/env bash
# A tournament of a thousand players in little memory.
set -euo pipefail

# Without optimization it takes minutes.
cargo build --release --locked
binary=$(realpath "${CARGO_TARGET_DIR:-target}/release/ponghauki")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
jq -n '{players: [range(1000) | {name: "p\(.)", command: (if . == 0 then "level:perfect" else "level:random" end)}]}' >field.json
# The time limit only turns a hang into a failure.
(ulimit -d 600000 && exec timeout --verbose --foreground --signal KILL 300 \
  "$binary" match field.json --games 1 --max-plies 6 --json --concurrency 2 --threads 2 >results.json)
[ "$(grep -o '"rating_interval"' results.json | wc -l)" = 1000 ]
[ "$(grep -o '"distinct_games":1' results.json | wc -l)" = 499500 ]
