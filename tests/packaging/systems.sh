# shellcheck shell=bash disable=SC2154 # shares its variables with common.sh
# Minimal Debian systems in folders, for checks that must not lean on what this machine has.

# Prints the folder of an untouched minimal system, which is made on first use.
base_system() {
    local release=$1 folder=$cache/systems/$1 mirror
    if [[ ! -d $folder ]]; then
        need_packages debootstrap debian-archive-keyring
        say "Making a minimal Debian $release in $folder"
        # shellcheck disable=SC2016 # apt expands it
        mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
        remove_system "$folder.partial"
        mkdir -p "$folder.partial"
        isolated debootstrap --variant=minbase "$release" "$folder.partial" ${mirror:+"$mirror"} \
            >/dev/null || die "debootstrap failed; see $folder.partial/debootstrap/debootstrap.log"
        mv "$folder.partial" "$folder"
    fi
    echo "$folder"
}

# fresh_system RELEASE FOLDER: a copy of the minimal system that reaches what this machine does.
fresh_system() {
    local base
    base=$(base_system "$1")
    remove_system "$2"
    cp -a "$base" "$2"
    cp -L /etc/hosts /etc/resolv.conf "$2/etc/"
}

remove_system() {
    rm -rf --one-file-system "$1"
}

# Whatever the command mounts or starts is invisible outside it, and ends with it.
isolated() {
    unshare --mount --pid --fork --kill-child --mount-proc "$@"
}

# inside FOLDER COMMAND...: runs the command in that system, with nothing of our environment.
inside() {
    # shellcheck disable=SC2016 # the inner shell expands them
    isolated env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/root LANG=C.UTF-8 \
        DEBIAN_FRONTEND=noninteractive sh -ec '
        mount -t proc proc "$1/proc"
        mount -t tmpfs tmpfs "$1/dev/shm"
        mount -t devpts -o ptmxmode=666 devpts "$1/dev/pts"
        chroot "$@"' sh "$@"
}

# install_inside FOLDER PACKAGE...
install_inside() {
    inside "$1" apt-get -qq update
    inside "$1" apt-get install -qq --no-install-recommends "${@:2}"
}
