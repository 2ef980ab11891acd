#!/usr/bin/env bash
# python-chess's handshakes, and the example GUI played by mouse.
set -euo pipefail

bash .ci/install.sh python3 python3-venv python3-tk xvfb xauth xdotool fonts-dejavu-core
tools=target/client-tools
# Debian's Python, since python3-tk is for that one.
[ -x "$tools/bin/pip" ] || /usr/bin/python3 -m venv "$tools"
"$tools/bin/pip" install --quiet --disable-pip-version-check chess==2.0.0

cargo test --no-run --quiet
export PONGHAUKI="$PWD/target/debug/ponghauki"
xvfb-run -a -s "-screen 0 800x700x24" "$tools/bin/python" -B -m unittest discover -s tests/clients
