# shellcheck shell=bash disable=SC2034,SC2154 # shares its variables with common.sh
# Installs what a script needs and lacks. Packages go by their Debian names.

build_packages=(gcc libc6-dev make cmake pkg-config libmicrohttpd-dev libjansson-dev uuid-dev
    libsqlite3-dev uthash-dev nettle-dev libunistring-dev libpng-dev libcsv-dev libqrencode-dev)

# The header or program that shows a package is there, where that is not the package's own name.
# Looking for these, and not in dpkg's list, respects a copy that was installed some other way.
declare -A package_evidence=(
    [libc6-dev]=stdio.h [libcmocka-dev]=cmocka.h [libjansson-dev]=jansson.h
    [libmicrohttpd-dev]=microhttpd.h [libsqlite3-dev]=sqlite3.h [libunistring-dev]=uninorm.h
    [nettle-dev]=nettle/hmac.h [uthash-dev]=uthash.h [uuid-dev]=uuid/uuid.h
    [libcsv-dev]=csv.h [libpng-dev]=png.h [libqrencode-dev]=qrencode.h
    [dpkg-dev]=dpkg-shlibdeps [gcc]=cc [man-db]=man [nodejs]=node
)

has_program() {
    command -v "$1" >/dev/null
}

has_package() {
    local evidence=${package_evidence[$1]:-$1}
    if [[ $evidence == *.h ]]; then
        cc -M -include "$evidence" -x c /dev/null &>/dev/null
    else
        has_program "$evidence" || [[ $(dpkg-query -Wf '${db:Status-Status}' "$1" 2>&1) == installed ]]
    fi
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif has_program sudo; then
        sudo "$@"
    else
        die "this needs root, and there is no sudo. As root, run: $*"
    fi
}

# refresh_apt PACKAGE...: readies apt to fetch the packages, or names them if there is no apt.
refresh_apt() {
    has_program apt-get || die "please install these (by their Debian names) and try again: $*"
    say "Fetching what is missing: $*"
    # One broken third-party source fails the update, yet the packages may well be there.
    as_root apt-get -qq update >&2 || true
}

# need_packages PACKAGE...
need_packages() {
    local package missing=()
    for package; do
        has_package "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    refresh_apt "${missing[@]}"
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
        -o DPkg::Lock::Timeout=300 "${missing[@]}" >&2
}

# need_unpacked PROGRAM PACKAGE...: puts on PATH a program whose package would start a daemon if
# it were installed. The first of the packages that apt offers is unpacked into the cache instead.
need_unpacked() {
    local program=$1 folder=$cache/$1 package
    shift
    PATH=$PATH:/usr/sbin:$folder/usr/bin:$folder/usr/sbin
    has_program "$program" && return
    refresh_apt "$program"
    mkdir -p "$folder"
    for package; do
        if [[ $(apt-cache madison "$package") ]]; then
            (cd "$folder" && apt-get -qq download "$package" && dpkg-deb -x ./*.deb . && rm ./*.deb)
            break
        fi
    done
    has_program "$program" || die "please install $program: apt has no package that holds it"
}

need_haproxy() {
    local libraries
    need_unpacked haproxy haproxy
    haproxy -v &>/dev/null && return
    mapfile -t libraries < <(apt-cache depends haproxy | sed -n 's/^ *Depends: \(lib.*\)/\1/p')
    need_packages "${libraries[@]}"
}

need_node() {
    need_packages nodejs
    [[ $(node --help) == *--test-concurrency* ]] ||
        die "this needs Node 18.19, 20.10 or later, and $(command -v node) is $(node --version)"
}

need_node_modules() {
    local lock=$root/tests/package-lock.json installed=$root/tests/node_modules/.installed-lock
    need_node
    cmp -s "$lock" "$installed" && return
    need_packages npm ca-certificates
    say "Installing the Node packages of tests/package.json"
    (cd "$root/tests" && npm ci >&2)
    cp "$lock" "$installed"
}
