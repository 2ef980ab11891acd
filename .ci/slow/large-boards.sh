#!/usr/bin/env bash
# The known counts of the large boards, and the memory that solving them takes, in a release build.
set -euo pipefail

cargo build --release --locked
binary=${CARGO_TARGET_DIR:-target}/release/ponghauki
peak=$(mktemp)
trap 'rm -f "$peak"' EXIT

# expect BOARD MOST_MB 'WIN LOSS DRAW LONGEST_WIN' [FLAG...]
expect() {
  local board=$1 most=$2 wanted=$3 found megabytes
  shift 3
  found=$(/usr/bin/time -f %M -o "$peak" "$binary" solve --json --variant "tests/data/boards/$board.json" "$@" |
    jq -r '"\(.positions | "\(.win) \(.loss) \(.draw)") \(.longest_win)"')
  megabytes=$(($(cat "$peak") * 1024 / 1000000))
  echo "$board $*: $found in $megabytes MB"
  if [[ $found != "$wanted" ]] || ((megabytes > most)); then
    echo "expected $wanted in at most $most MB" >&2
    exit 1
  fi
}

# The grids and Teeko's counts are from benches/baselines.
expect wheel-20-10 20 '4460300 3134640 164812 23'
expect grid-4x5-9 20 '6096412 2980732 9398456 47'
expect grid-5x5-12 60 '79133434 56074366 0 19'
expect grid-5x5-11 300 '538951064 223887600 2482148536 103'
expect teeko 150 '51737340 14988698 84694462 39'
expect ring-44-3 150 '84700264 84730536 112931280 151'

# From a plain solver without symmetry. A start with fewer goats counts the positions after captures.
expect bagh-chal-sliding 500 '243982 189853 97465 79'
expect bagh-chal-sliding 500 '2064956 1029660 2218384 137' --start 'ooooxxxxxxxxxxxxxxxxxxx.. x'
expect bagh-chal-sliding 500 '10772272 2474042 20402686 137' --start 'ooooxxxxxxxxxxxxxxxxxx... x'
expect bagh-chal-sliding 500 '60565735 17739474 73115291 133' --start 'ooooxxxxxxxxxxxxxxxxx.... x'
expect bagh-chal-sliding 500 '250976830 186956679 76896191 77' --start 'ooooxxxxxxxxxxxxxxxx..... x'
