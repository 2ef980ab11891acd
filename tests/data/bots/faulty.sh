#!/bin/sh
# A bot with one fault: faulty.sh FAULT ENGINE [ARG...]. Whatever the fault leaves alone is passed on
# to the engine. It notes its starts, and the processes that must not outlive a run, in its folder.
fault=$1
shift
echo $$ >>"starts-$fault"

leave_family() {
  sleep 600 &
  echo $! >>family
  if command -v setsid >/dev/null && [ "$1" = with-daemon ]; then
    setsid sleep 600 >/dev/null 2>&1 &
    echo $! >>family
  fi
}

case $fault in
  dead) echo "SyntaxError: no good" >&2 && exit 1 ;;
  mute) exec sleep 600 ;;
  noisy-start) head -c 1000000 /dev/zero >&2 ;;
  stubborn) trap '' INT TERM HUP && echo $$ >>family && leave_family with-daemon ;;
  parent) echo $$ >>family && leave_family alone ;;
  leaver) leave_family with-daemon ;;
esac

# Faults in what it says.
case $fault in
  messy)
    "$@" | while read -r line; do
      case $line in
        bestmove*) printf 'thinking, no bestmove yet\n\377\376\n\n\000\377 %s ponder a1a3 \r\n' "$line" ;;
        *) printf '%s \r\n' "$line" ;;
      esac
    done
    exit
    ;;
  long-line)
    "$@" | while read -r line; do
      case $line in bestmove*) head -c 300000 /dev/zero | tr '\0' x && echo " bestmove a1a1" ;; esac
      echo "$line"
    done
    exit
    ;;
  twice | plain | always-none | same-line | capitals | no-line-break)
    "$@" | while read -r line; do
      case $fault/$line in
        twice/bestmove*) printf '%s\n%s\n' "$line" "$line" ;;
        same-line/bestmove*) echo "thinking… $line" ;;
        capitals/bestmove*) echo "BestMove ${line#* }" ;;
        no-line-break/bestmove*) printf %s "$line" ;;
        plain/option*) ;;
        always-none/response\ p?win) echo "response none" ;;
        *) echo "$line" ;;
      esac
    done
    exit
    ;;
esac

# Faults in how it takes a line.
exec 3>&1
while read -r line; do
  case $fault/$line in
    crash/go*) echo "ZeroDivisionError: division by zero" >&2 && kill -s KILL $$ && exit ;;
    crash-once/go*) mkdir crashed 2>/dev/null && kill -s KILL $$ && exit ;;
    leaver/go*) kill -s KILL $$ && exit ;;
    one-game/uginewgame) [ -n "${played-}" ] && exit || played=yes ;;
    hang/go* | stubborn/go* | parent/go*) touch thinking && sleep 600 ;;
    unready/uginewgame) sleep 600 ;;
    slow/go*) sleep 1 ;;
    illegal/go*) echo "bestmove a3c3" >&3 && continue ;;
    nonsense/go*) printf 'bestmove }"\033[31m\n' >&3 && continue ;;
    resign/go*) echo "bestmove (none)" >&3 && continue ;;
    flood/go*) yes "info string all work and no play" >&3 ;;
    endless-line/go*) cat /dev/zero >&3 ;;
    noisy/go*) head -c 1000000 /dev/zero >&2 ;;
    no-fen/position\ fen*) line="position startpos" ;;
    no-query/query*) continue ;;
    uci-only/ugi* | uci-only/*p1time* | uci-only/query*) continue ;;
    uci-only/quit | uci-or-exit/ugi*) exit ;;
    held/go*) touch thinking && until [ -e released ]; do sleep 0.05; done ;;
    no-quit/quit) continue ;;
  esac
  echo "$line"
  [ "$line" != quit ] || exit
done | "$@"
