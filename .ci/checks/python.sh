#!/usr/bin/env bash
# Lints and type-checks all Python, tests the package as installed from its wheel, and runs
# python-chess's handshakes and the example GUI against the engine.
set -euo pipefail

export PATH="$PWD/target/python-tools/bin:$PWD/target/debug:$PATH" PONGHAUKI="$PWD/target/debug/ponghauki"
export MYPY_CACHE_DIR="$PWD/target/mypy" RUFF_NO_CACHE=true PYTHONDONTWRITEBYTECODE=1
package=$PWD/crates/python

mapfile -t sources < <(git ls-files '*.py' ':!:crates/python')
style=(--line-length 100 --target-version py39)
ruff check "${style[@]}" --extend-select E,I,B,UP,ANN --per-file-ignores 'test_*.py:ANN' "${sources[@]}"
ruff format "${style[@]}" --check "${sources[@]}"
ruff check "$package"
ruff format --check "$package"
git ls-files -z '*.py' ':!:crates/python' ':!:*/test_*.py' ':!:docs/starters' | xargs -0 mypy --strict
# Its module has the same name as docs/bot.py.
mypy --strict docs/starters/python/bot.py
(cd "$package" && mypy ponghauki benches)

xvfb-run -a -s "-screen 0 800x700x24" python -m unittest discover -s tests/clients

# In the tests' profile, most of what the wheel needs is compiled already.
MATURIN_PEP517_ARGS="--profile dev" pip install --quiet --no-deps --force-reinstall "$package"
cd target/python-tools
python -m pytest --quiet -p no:cacheprovider "$package/tests"
python -m mypy.stubtest --concise ponghauki._native
