# shellcheck shell=bash disable=SC2034 # sets variables for the scripts
# Sourced by every script: strict mode, the project's folders, messages, packages and the build.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
builds=$(realpath -m "${TREASURE_MAZE_BUILD:-$root/build}")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/treasure-maze
python=${GYMNASIUM_PYTHON:-$cache/python/bin/python} # there once need_python has run

say() {
    printf '==> %s\n' "$*" >&2
}

die() {
    printf '%s: %s\n' "$0" "$*" >&2
    exit 1
}

# Prints the comment at the head of the running script, which is its manual.
usage() {
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
}

# shellcheck source=packages.sh
source "$root/scripts/lib/packages.sh"
# shellcheck source=python.sh
source "$root/scripts/lib/python.sh"

# configure FOLDER [CMAKE_OPTION...]
configure() {
    need_packages "${build_packages[@]}"
    cmake -S "$root" -B "$@" --log-level=WARNING >&2
}

# build FOLDER TARGET...
build() {
    say "Building in $1"
    cmake --build "$1" --parallel "$(nproc)" --target "${@:2}" >&2
}
