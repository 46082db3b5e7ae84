#!/usr/bin/env bash
# Runs in a copy of project/. Helix has no batch mode, so this types into it through tmux.
set -u
editors="$(cd "$(dirname "$0")/.." && pwd)"
mkdir -p "$XDG_CONFIG_HOME/helix"
cp "$editors/helix/languages.toml" "$XDG_CONFIG_HOME/helix/"

terminal() { tmux -u -f /dev/null -S "$XDG_CONFIG_HOME/tmux" "$@"; }
trap 'terminal kill-server' EXIT
# This keeps tmux alive while Helix is closed and opened again.
terminal new-session -d -s idle cat

screen() { terminal capture-pane -p -t helix; }
shows() { screen | grep -qE "$1"; }
saved() { tr '\n' ' ' < draft.md | grep -qE "$1"; }
keys() { terminal send-keys -t helix "$@"; }
is_closed() { ! terminal has-session -t helix 2> /dev/null; }

await() {
  local deadline=$((SECONDS + 120))
  until "$@"; do
    ((SECONDS < deadline)) || { echo "Timed out waiting for: $*"; return 1; }
    sleep 0.2
  done
}

open_draft() { terminal new-session -d -s helix -x 140 -y 50 "$editors/../.tools/helix/bin/hx draft.md"; }

# The lines with a dot in the gutter.
has_findings() { [ "$(screen | sed -nE 's/^● +([0-9]+) .*/\1/p' | xargs)" = "$*" ]; }

# Opens the menu of code actions, and steps down from its first entry to the one with this title.
act() {
  keys Space a && await shows "$1" || return
  local steps
  steps=$(screen | grep -E 'Remove this|Show (line|reverse)|Dismiss this|Ignore this|Turn off|Summarize |Where else|Undo ' | grep -n -m1 "$1" | cut -d: -f1)
  for ((; steps > 1; steps--)); do keys Down; done
  keys Enter
}

appears() { open_draft && await has_findings 15 23; }

dismissal_holds() {
  keys ']' D && act "Dismiss this" && await has_findings 15 &&
    keys :quit Enter && await is_closed && open_draft && await has_findings 15
}

fix_applies() {
  keys '[' D && act "Remove this" && await has_findings &&
    keys :write Enter && await saved 'every autumn\. +A wire cage'
}

summary_is_inserted() {
  keys g g && act "Summarize document and insert" && await shows '/leadr:summary' &&
    keys :write Enter && await saved 'leadr:summary -->.*[a-z]\..*/leadr:summary'
}

check() {
  "$2" && echo "ok - $1" && return
  screen
  echo "not ok - $1"
  exit 1
}

check "a finding appears" appears
check "a dismissal holds in a new server" dismissal_holds
check "a fix applies" fix_applies
check "a summary is inserted" summary_is_inserted
