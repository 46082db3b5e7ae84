#!/usr/bin/env bash
# Tests leadr in real editors: editors/test.sh [vscode] [neovim] [helix] [emacs]. The default is all.
# It needs Debian or Ubuntu, Node 20, micromamba and the project's .venv, and installs the rest.
set -euo pipefail
editors="$(cd "$(dirname "$0")" && pwd)"
tests="$editors/tests"
tools="$editors/../.tools"
(($#)) || set -- vscode neovim helix emacs

"$tests/install.sh" "$@"

# Each prints a line for each test, which starts with "ok" or "not ok".
run() {
  case "$1" in
    vscode) "$tests/sandbox.sh" node --test --test-concurrency=1 --test-reporter=tap "$tests"/vscode/*.test.mjs ;;
    neovim) "$tests/sandbox.sh" "$tools/nvim/bin/nvim" --clean --headless -n \
      --cmd "set runtimepath^=$editors/neovim" -l "$tests/neovim.lua" ;;
    helix) "$tests/sandbox.sh" "$tests/helix.sh" ;;
    emacs) "$tests/sandbox.sh" "$tools/emacs/bin/emacs" -Q --batch -l "$editors/emacs/leadr.el" -l "$tests/emacs.el" ;;
  esac
}

passed=0 failed=0
for editor in "$@"; do
  log="$tools/$editor.log"
  status=0
  run "$editor" > "$log" 2>&1 || status=$?
  good=$(grep -c '^ok ' "$log" || true)
  bad=$(grep -c '^not ok ' "$log" || true)
  # An editor that dies, or runs no test, has failed although no test says so.
  if ((bad == 0 && (status != 0 || good == 0))); then bad=1; fi
  if ((bad)); then cat "$log"; else sed -nE "s/^ok [0-9 ]*- /ok  $editor: /p" "$log"; fi
  passed=$((passed + good)) failed=$((failed + bad))
done
echo "$passed passed, $failed failed"
((failed == 0))
