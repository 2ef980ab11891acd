#!/usr/bin/env bash
# Lints, type-checks and plays the starter bots. The Python package has a check of its own.
set -euo pipefail

python3 -c 'import ensurepip' 2>/dev/null || bash .ci/install.sh python3 python3-venv
tools=target/python-tools
[ -x "$tools/bin/pip" ] || python3 -m venv "$tools"
"$tools/bin/pip" install --quiet --disable-pip-version-check ruff==0.17.8 mypy==2.5.0

mapfile -t sources < <(git ls-files '*.py' ':!:crates/python')
style=(--no-cache --line-length 100 --target-version py39)
"$tools/bin/ruff" check "${style[@]}" --extend-select E,I,B,UP,ANN \
  --per-file-ignores 'test_*.py:ANN' "${sources[@]}"
"$tools/bin/ruff" format "${style[@]}" --check "${sources[@]}"
mapfile -t typed < <(git ls-files '*.py' ':!:crates/python' ':!:*/test_*.py' ':!:docs/starters')
"$tools/bin/mypy" --strict --cache-dir "$tools/cache" "${typed[@]}"
# Its module has the same name as docs/bot.py.
"$tools/bin/mypy" --strict --cache-dir "$tools/cache" docs/starters/python/bot.py

cargo test --test integration starter:: -- --ignored
