# shellcheck shell=bash
# What the scripts share. It is sourced, and sets $root and $KERF_CACHE.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Toolchains, sources and compiled objects lie outside the checkout, so a fresh clone need not fetch or build them again.
export KERF_CACHE=${KERF_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/kerf}
export CCACHE_DIR=${CCACHE_DIR:-$KERF_CACHE/ccache} CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1 CCACHE_MAXSIZE=${CCACHE_MAXSIZE:-3G}

# The Debian packages of the named groups in scripts/packages.txt.
packages_for() {
    local group
    for group in "$@"; do
        sed -n "s/^$group: *//p" "$root/scripts/packages.txt"
    done | tr ' ' '\n'
}

# Installs what is missing of the named groups. Other systems are told what is needed.
need() {
    local package missing=() as_root=()
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        [[ -x $root/build/kerf ]] && return
        echo "This is no Debian system, so nothing is installed for you. Kerf needs the equivalents of:" >&2
        packages_for "$@" | xargs | fold -s >&2
        return
    fi
    for package in $(packages_for "$@"); do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | sort -u) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing missing packages: ${missing[*]}" >&2
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "That needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            exit 1
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Installs npm packages, each given as NAME@VERSION, into a folder of the cache. Usage: need_npm FOLDER PACKAGE...
need_npm() {
    local folder=$KERF_CACHE/$1
    shift
    command -v npm >/dev/null || need node
    [[ -f $folder/installed && $(<"$folder/installed") == "$*" ]] && return
    npm install --silent --no-save --ignore-scripts --prefix "$folder" "$@" >&2
    echo "$*" >"$folder/installed"
}

# Installs the cutters that the benchmarks compare Kerf with, and the types that their scripts are checked against.
need_peers() {
    need_npm peers manifold-3d@4.0.0 @types/node@20.17.10
}

# Configures and builds a preset of CMakePresets.json. Further arguments go to the configure step.
# All output goes to standard error, which keeps standard output for the program.
build() {
    local preset=$1
    shift
    ! command -v ccache >/dev/null || export CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache
    (cd "$root" && cmake --preset "$preset" --log-level=WARNING "$@" >/dev/null &&
        cmake --build --preset "$preset" --parallel "$(getconf _NPROCESSORS_ONLN)") >&2
}
