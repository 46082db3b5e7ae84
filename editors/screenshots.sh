#!/usr/bin/env bash
# Retakes the pictures of VS Code in docs/images/, from examples/draft.md and the default model.
set -euo pipefail
editors="$(cd "$(dirname "$0")" && pwd)"
"$editors/tests/install.sh" vscode screenshots
"$editors/tests/sandbox.sh" node "$editors/tests/vscode/screenshots.mjs"
