#!/usr/bin/env bash
# Builds the program for Windows, runs it under Wine, and holds its results to those of Linux.
set -Eeuo pipefail

target=x86_64-pc-windows-gnu
built=$(realpath "${CARGO_TARGET_DIR:-target}")
morris=$PWD/tests/data/boards/six-mens-morris.json
scratch=$(mktemp -d)
export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
trap 'wineserver --kill || true; wait; rm -rf "$scratch"' EXIT
trap 'echo "failed on line $LINENO" >&2' ERR

# With the features of the tests, for which it is built already.
cargo build --locked --test integration
cp "$built/debug/ponghauki" "$scratch/linux"
source .ci/toolchain.sh $target
cargo build --locked --target $target
cargo clippy --locked --target $target -- -D warnings

mkdir "$WINEPREFIX" "$scratch/année 1"
cd "$scratch/année 1"
cp "$built/$target/debug/ponghauki.exe" "$morris" .
# Rust needs this function of Windows 10, which Wine 8 lacks.
x86_64-w64-mingw32-gcc -Wall -Werror -shared -o bcryptprimitives.dll -x c - <<'END'
#include <windows.h>
#include <ntsecapi.h>
BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T length) { return RtlGenRandom(bytes, length); }
END
wineserver --persistent
wine wineboot --init >/dev/null 2>&1

windows() { timeout 300 wine ponghauki.exe "$@"; }
linux() { "$scratch/linux" "$@"; }
holds() { [ "$(jq "$@")" = true ]; }
start() {
  rm -f started.txt
  wine ponghauki.exe "$@" >started.txt 2>&1 &
  running=$!
}
# end SIGNAL: Wine makes Ctrl-C of INT. It fails unless the signal is what ended the command.
end() {
  local status=0
  kill -s "$1" $running
  wait $running || status=$?
  ((status == 128 + $(kill -l "$1")))
}
await() {
  for _ in $(seq 3000); do
    "$@" 2>/dev/null && return
    sleep 0.02
  done
  return 1
}
# refused WORDS ARGUMENT...
refused() {
  local status=0
  windows "${@:2}" 2>refusal.txt || status=$?
  grep -F "$1" refusal.txt
  ((status == 2))
}
has_lines() { (($(wc -l <"$1") >= $2)); }
runs() { wine wmic process get name | tr -d '\0' | grep -aF "$1" >/dev/null; }
has_ended() { ! runs "$1"; }

echo "== the engine"
printf 'ugi\r\nposition fen xo.xo x\r\ngo\r\n' | windows | grep -x 'bestmove a3b2'
printf 'uci\nposition fen xo.xo x\ngo\n' | windows | grep -x 'bestmove a3b2'
printf 'xboard\nprotover 2\nquit\n' | windows | grep 'done=1'
diff <(windows bench --depth 8 --json | jq .positions) <(linux bench --depth 8 --json | jq .positions)

echo "== solve --out"
rules=(--variant six-mens-morris.json --hand 5)
linux solve "${rules[@]}" --out linux.table --json >linux.json
windows solve "${rules[@]}" --out whole.table --json | cmp - linux.json
cmp whole.table linux.table
staged=(solve "${rules[@]}" --memory 1450kB --out 'tables\staged.table')
mkdir tables
start "${staged[@]}"
await test -e tables/staged.table.stages/stage-3.table
end KILL
test ! -e tables/staged.table
echo damage >>tables/staged.table.stages/stage-0.table
windows "${staged[@]}" >/dev/null
cmp tables/staged.table linux.table
test "$(ls -A tables)" = staged.table
echo damage >>whole.table
windows solve "${rules[@]}" --out whole.table >/dev/null
cmp whole.table linux.table
windows solve "${rules[@]}" --verify whole.table | grep 'Every page is sound'

echo "== a file that another program has open"
windows export --out held.csv
mkfifo holding
wine cmd /c 'ponghauki >>held.csv' <holding &
exec 3>holding
echo isready >&3
await grep -q readyok held.csv
refused 'a program has it open' export --out held.csv
test -z "$(find . -name '.held*')"
windows export --out held.csv 3>&- &
sleep 3
exec 3>&-
wait $!
linux export --format csv | cmp - held.csv

echo "== Ctrl-C while a file is written"
has_draft() { compgen -G '.large.csv.*' >/dev/null; }
start export "${rules[@]}" --table whole.table --out large.csv
await has_draft
end INT
test -z "$(find . -name '*large.csv*')"

echo "== match, --resume and report"
mkdir 'my bots'
cp ponghauki.exe 'my bots/bot.exe'
cp bcryptprimitives.dll 'my bots'
patient=(--margin 100000 --timeout 100000 --startup-timeout 100000)
windows test-engine 'my bots\bot.exe' "${patient[@]}" | grep -x 'Ready to play: 0 failures, 0 warnings.'
match=(match --engine 'my bots\bot.exe' --engine '"my bots\bot" --level random' "${patient[@]}"
  --openings drawn --games 600 --concurrency 2 --out run)
start "${match[@]}"
await has_lines run/games.jsonl 20
kill -STOP $running
windows report run --out report --json | holds '.games >= 20 and (.warnings[0] | test("unfinished"))'
refused 'another run is using it' "${match[@]}" --resume
kill -CONT $running
runs bot.exe
end KILL
await has_ended bot.exe
printf '{"torn' >>run/games.jsonl
games=$(wc -l <run/games.jsonl)
start "${match[@]}" --resume
await has_lines run/games.jsonl $((games + 20))
end INT
grep 'add --resume' started.txt
has_ended bot.exe
start "${match[@]}" --resume
while kill -0 $running 2>/dev/null; do windows report run >/dev/null 2>&1; done
wait $running
holds --slurp 'map(.game) == [range(1; 601)]' run/games.jsonl
test "$(grep -c '^\[Event ' run/games.pgn)" = 600
windows report run --out report --json >windows.json
holds '.games == 600 and .warnings == [] and .incidents == [] and .standings[0].blunders == 0' windows.json
linux report run --out linux-report >/dev/null
diff -r report linux-report

echo "== --replay and shards"
levels=(match --engine level:easy --engine level:random --engine level:medium --games 40 --seed 1)
linux "${levels[@]}" --json | jq .standings >linux.json
windows "${levels[@]}" --out again >/dev/null 2>&1
windows "${levels[@]}" --out again --replay level:easy --json | jq .standings | diff - linux.json
test -s again/replaced-1.jsonl
for shard in 1 2; do windows "${levels[@]}" --shard $shard/2 --out "shards\\$shard" >/dev/null 2>&1; done
windows report 'shards\*' --json | jq .standings | diff - linux.json

echo "== faulty bots, and what needs Linux"
printf '@echo Error: no module 1>&2\r\n@exit 7\r\n' >crash.bat
windows match --engine crash.bat --engine level:easy --games 2 --json "${patient[@]}" 2>/dev/null |
  holds '.incidents[0].detail | test("status 7 after writing .Error: no module")'
windows match --engine 'cmd /c "start /b /wait ponghauki serve --port 0 --data hung"' --engine level:easy \
  --games 2 --startup-timeout 2000 --json 2>/dev/null | holds '.incidents[0].reason == "hang"'
has_ended ponghauki.exe
mkdir class
echo 'print()' >class/ada.py
refused 'put its interpreter before it' test-engine 'class\ada.py'
refused 'WSL 2' exam --submissions class --no-sandbox
refused 'WSL 2' exam --engine ponghauki.exe --sandbox

echo "== serve"
serve() {
  start serve --port 0 --json --engine 'my bots\bot.exe'
  await holds 'has("url")' started.txt
  url=$(jq -r .url started.txt)
}
ask() { curl --silent --show-error --fail-with-body --max-time 60 --noproxy '*' "${url%/}$1" "${@:2}"; }
serve
holds '.data | test("AppData.Local.ponghauki.data$")' started.txt
ask / | grep -o "<title>Pong Hau K"
ask /api/game -d '{"moves": ["a3b2"], "level": "perfect"}' | holds '.moves | length == 2'
code=$(ask /api/tables -d '{}' | jq -r .code)
refused 'another server is using it' serve --port 0
end KILL
await has_ended bot.exe
serve
ask "/api/tables/$code" | holds ".code == \"$code\""
end KILL
