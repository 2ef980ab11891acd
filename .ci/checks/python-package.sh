#!/usr/bin/env bash
# Builds the wheel, installs it in a fresh environment outside the checkout, and tests it there.
set -euo pipefail

python3 -c 'import ensurepip' 2>/dev/null || bash .ci/install.sh python3 python3-venv
package=$PWD/crates/python
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The bots' tests need the referee.
cargo test --no-run --quiet
python3 -m venv "$scratch/environment"
export PATH="$scratch/environment/bin:$PWD/target/debug:$PATH" PIP_DISABLE_PIP_VERSION_CHECK=1
cd "$scratch"

pip wheel --quiet --no-deps "$package"
wheel=$(echo ponghauki-*-abi3-*.whl)
pip install --quiet "$wheel"
python -c 'import ponghauki'
pip install --quiet "${wheel}[pettingzoo]" pettingzoo==1.28.0 pytest==9.2.0 ruff==0.17.8 mypy==2.5.0

python -m pytest --quiet -p no:cacheprovider "$package/tests"
python -m mypy.stubtest --concise ponghauki._native
ruff check --no-cache "$package"
ruff format --no-cache --check "$package"
cd "$package"
mypy --cache-dir "$scratch/mypy" ponghauki benches
