#!/usr/bin/env bash
# Lints the release workflow, which only GitHub can run. Without micromamba, install actionlint first.
set -euo pipefail

tools=${XDG_CACHE_HOME:-$HOME/.cache}/ponghauki-ci/actionlint
export PATH=$PATH:$tools/bin
command -v actionlint >/dev/null || micromamba create --quiet --yes --prefix "$tools" --channel conda-forge actionlint
actionlint
