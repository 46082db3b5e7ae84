#!/usr/bin/env bash
# Runs a command in a fresh copy of project/, with a home of its own and no network but loopback.
# That proves leadr needs none, and hides the password-less VS Code from the rest of the machine.
set -euo pipefail
tests="$(cd "$(dirname "$0")" && pwd)"
HOME="$(mktemp -d)"
trap 'rm -rf "$HOME"' EXIT
export HOME XDG_CONFIG_HOME="$HOME/config" XDG_CACHE_HOME="$HOME/cache" XDG_DATA_HOME="$HOME/data"
export XDG_STATE_HOME="$HOME/state" TMPDIR="$HOME/tmp" LC_ALL=C.UTF-8
export PATH="$tests/../../.venv/bin:$PATH:/usr/sbin"
mkdir "$TMPDIR"
cp -r "$tests/project" "$HOME/project"
cd "$HOME/project"
timeout --foreground --kill-after=10 1800 \
  unshare --map-root-user --net bash -c 'ip link set lo up && exec "$@"' - "$@" < /dev/null
