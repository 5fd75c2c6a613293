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
    npm install --loglevel error --no-audit --no-fund --no-save --ignore-scripts --prefix "$folder" "$@" >&2
    echo "$*" >"$folder/installed"
}

# Installs the cutters that the benchmarks compare Kerf with, and the types that their scripts are checked against.
need_peers() {
    need_npm peers manifold-3d@4.0.0 @types/node@20.17.10
}

# Installs what the web page is made with.
need_page_modules() {
    need_npm page esbuild@0.28.2 fflate@0.8.2 mediabunny@1.66.7 lit-html@3.3.3 pyodide@314.0.8 codemirror@6.0.2 \
        @codemirror/commands@6.11.2 @codemirror/lang-python@6.2.1 @codemirror/language@6.13.1 @codemirror/state@6.7.6 \
        @codemirror/view@6.44.5 @lezer/highlight@1.2.5 axe-core@4.14.1
}

# Installs what builds, tests and measures the npm package.
need_js_tools() {
    need_npm js typescript@5.7.2 three@0.188.0 @types/three@0.188.0 @types/node@20.19.0 vite@8.4.6 \
        @dimforge/rapier3d-compat@0.21.0 @dgreenheck/three-pinata@2.0.1 manifold-3d@4.0.0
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

# Installs a program from conda-forge into the cache, and prints its folder. Usage: from_conda NAME VERSION
from_conda() {
    local prefix=$KERF_CACHE/$1-$2
    if [[ ! -e $prefix/installed ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "This needs $1 $2 or later on the PATH, or micromamba to install it with." >&2
            return 1
        fi
        rm -rf "$prefix"  # An install that was interrupted may have left half of one.
        micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$1=$2" >&2 || return
        touch "$prefix/installed"
    fi
    echo "$prefix"
}

# Builds a preset with Emscripten.
# Debian's Emscripten is too old for C++20's ranges, so unless a newer one is on the PATH it comes from conda-forge.
build_wasm() {
    local version prefix emscripten
    version=$(emcc -dumpversion 2>/dev/null || echo 0)
    if ((${version%%.*} < 4)); then
        prefix=$(from_conda emscripten 4.0.9)
        export PATH=$PATH:$prefix/bin EMSDK_PYTHON=$prefix/bin/python3
        emscripten=$(echo "$prefix"/lib/emscripten-*)
    else
        emscripten=$(em-config EMSCRIPTEN_ROOT)
    fi
    "$root/scripts/sources"
    build "$1" --toolchain "$emscripten/cmake/Modules/Platform/Emscripten.cmake" "-DKERF_STRICT=${KERF_STRICT:-OFF}"
}
