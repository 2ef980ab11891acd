#!/bin/sh
# A bot with no chance in its play: fixed.sh first|last [stall|tire] plays that legal move.
# With stall, the first move that any copy in this folder is asked for never comes.
# With tire, it hangs at start-up from its third start on.
if [ "${2-}" = tire ]; then
  echo >>starts
  [ "$(wc -l <starts)" -lt 3 ] || exec sleep 600
fi
while read -r line; do
  case $line in
    ugi) printf 'option name LegalMoves type check default false\nugiok\n' ;;
    isready) echo readyok ;;
    go*)
      [ "${2-}" = stall ] && [ ! -d stalled ] && mkdir stalled && sleep 600
      moves=${line#*searchmoves }
      if [ "$1" = first ]; then move=${moves%% *}; else move=${moves##* }; fi
      printf 'info depth 3 score cp -25\nbestmove %s\n' "$move"
      ;;
    quit) exit ;;
  esac
done
