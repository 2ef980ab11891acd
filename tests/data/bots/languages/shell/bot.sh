#!/bin/sh
# Plays the last legal move that it is sent. Before each, it runs the commands in $ON_GO.
while read -r line; do
  case $line in
    ugi) printf 'id name Shell\noption name LegalMoves type check\nugiok\n' ;;
    isready) echo readyok ;;
    go*) eval "${ON_GO-}" >&2; echo "bestmove ${line##* }" ;;
    quit) exit ;;
  esac
done
