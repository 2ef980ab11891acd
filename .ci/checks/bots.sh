#!/usr/bin/env bash
# Lints the starters that are not Python, then runs bots of five languages in the sandbox.
set -euo pipefail

bash .ci/install.sh bubblewrap gcc checkstyle
command -v javac >/dev/null || bash .ci/install.sh default-jdk-headless
command -v npm >/dev/null || bash .ci/install.sh nodejs npm
command -v python3 >/dev/null || bash .ci/install.sh python3

(cd tests/starters && npm ci --no-audit --no-fund && npm run lint && npm run types)
javac -Xlint:all -Werror -d target/starters docs/starters/java/Bot.java
# Google's rules are all warnings, which checkstyle does not fail on.
findings=$(checkstyle -c /google_checks.xml docs/starters/java/Bot.java)
if grep WARN <<<"$findings"; then exit 1; fi
gcc -Wall -Wextra -Wpedantic -Werror -fsyntax-only tests/data/bots/languages/c/bot.c

cargo test --test integration -- --ignored sandbox:: submissions:: grading::
