#!/usr/bin/env bash
# Installs the editors named as arguments into .tools/, and the Debian packages that drive them.
# What is already there is left alone. For VS Code it also builds the extension.
set -euo pipefail
root="$(cd "$(dirname "$0")/../.." && pwd)"
tools="$root/.tools"
mkdir -p "$tools"

# Each of these downloads, and a download can fail by chance.
twice() { "$@" || "$@"; }

debian() {
  dpkg -s "$@" > /dev/null 2>&1 && return
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 -o Acquire::Retries=3)
  [ "$(id -u)" = 0 ] || apt=(sudo "${apt[@]}")
  echo "Installing $*"
  twice "${apt[@]}" update
  twice "${apt[@]}" install -y --no-install-recommends "$@" > /dev/null
}

# conda FOLDER PACKAGE=VERSION
conda() {
  # The stamp is written last, so an interrupted install is done again.
  local stamp="$tools/$1/$2.installed"
  [ -f "$stamp" ] && return
  command -v micromamba > /dev/null || { echo "The editor tests need micromamba on PATH." >&2; exit 1; }
  echo "Installing $2"
  rm -rf "${tools:?}/$1"
  twice micromamba create --quiet --yes --prefix "$tools/$1" --channel conda-forge "$2"
  touch "$stamp"
}

node_packages() (
  cd "$root/editors/$1"
  [ node_modules/.package-lock.json -nt package-lock.json ] || twice npm ci --loglevel=error
)

extension() {
  echo "Building the extension"
  node_packages vscode
  node_packages tests
  twice npm --prefix "$root/editors/vscode" run --silent package
  # The tests have no network, so the extension's pip gets leadr's dependencies from here.
  twice "$root/.venv/bin/pip" download -qq --only-binary=:all: --dest "$tools/wheels" \
    "$root"/editors/vscode/dist/wheel/*.whl
  rm "$tools"/wheels/leadr-*.whl
}

debian iproute2
for editor in "$@"; do
  case "$editor" in
    vscode) conda code code-server=4.114.0; debian chromium fonts-dejavu-core; extension ;;
    neovim) conda nvim nvim=0.12.2 ;;
    helix) conda helix helix=25.07.1; debian tmux ;;
    emacs) conda emacs emacs=30.2 ;;
    screenshots) debian fonts-inter fonts-jetbrains-mono pngquant ;;
    *) echo "Unknown editor '$editor'. Choose from vscode, neovim, helix and emacs." >&2; exit 2 ;;
  esac
done
