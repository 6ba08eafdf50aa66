#!/usr/bin/env bash
# Compiles the core, and checks with it the bundled scenes and the folders that are named, such as those of recordings.
# It takes minutes that CI lacks, so it is run by hand.
set -euo pipefail
cd "$(dirname "$0")/.."

compiled=$(mktemp -d)
trap 'rm -rf "$compiled"' EXIT
python3 -m venv "$compiled"
HATCH_BUILD_HOOKS_ENABLE=1 MYPYC_OPT_LEVEL=0 "$compiled/bin/pip" install -q --no-deps . charset-normalizer
"$compiled/bin/python" -I -c "import sandbox.physics.tick.phases as core; assert core.__file__.endswith('.so')"
"$compiled/bin/sandbox" check --quiet scenes "$@"
