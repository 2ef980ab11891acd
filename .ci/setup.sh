#!/usr/bin/env bash
# Installs the named Debian packages, and the tools from npm and PyPI.
set -euo pipefail

command -v javac >/dev/null || set -- "$@" default-jdk-headless
command -v npm >/dev/null || set -- "$@" nodejs npm
as_root=()
[ "$(id -u)" = 0 ] || as_root=(sudo)
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
  apt-get install -qq -y --no-install-recommends --no-upgrade "$@" >/dev/null

for tools in tests/browser tests/starters; do
  npm --prefix "$tools" ci --no-audit --no-fund
done

# Debian's Python, since python3-tk is for that one.
/usr/bin/python3 -m venv target/python-tools
target/python-tools/bin/pip install --quiet chess==2.0.0 mypy==2.5.0 pettingzoo==1.28.0 pytest==9.2.0 ruff==0.17.8
