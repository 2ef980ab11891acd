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

# From a plain solver without symmetry: the goats to move and then the tigers, with 0 to 4 goats captured.
expect bagh-chal-sliding 200 '243982 189853 97465 79'
diff <("$binary" solve --json --variant tests/data/boards/bagh-chal-sliding.json |
  jq -r '.materials | sort_by(-.x, .turn == "o")[] | "\(.win) \(.loss) \(.draw) \(.longest_win)"') - <<'END'
242854 460 22336 79
1128 189393 75129 75
2013416 684 642400 115
51540 1028976 1575984 137
7051688 190604 9582208 115
3720584 2283438 10820478 137
10513073 15410779 49786398 107
50052662 2328695 23328893 133
7300992 185765453 64348405 77
243675838 1191226 12547786 73
END
