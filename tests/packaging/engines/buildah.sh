# shellcheck shell=bash disable=SC2154 # shares its variables with the container test
# Builds with buildah on a base made by debootstrap, and runs the result in namespaces of its own.
source "$root/tests/packaging/systems.sh"
need_packages buildah

image=$scratch/image
volume=$scratch/volume

buildah() {
    isolated buildah --root "$scratch/store" --runroot "$scratch/run" --storage-driver vfs "$@"
}

build_image() {
    local release container
    release=$(sed -n 's/^FROM debian:\(.*\)-slim .*/\1/p' "$root/docker/Dockerfile")
    container=$(buildah from scratch)
    buildah add --quiet "$container" "$(base_system "$release")" /
    buildah commit --quiet --rm "$container" "debian:$release-slim"
    buildah build --isolation chroot --pull-never --format docker --tag treasure-maze \
        --file "$root/docker/Dockerfile" "$root"
    container=$(buildah from --pull-never treasure-maze)
    cp -a "$(buildah mount "$container")" "$image"
    cp -a "$image/data" "$volume" # as an engine fills a new named volume
    buildah inspect --type image treasure-maze >"$scratch/image.json"
}

image_bytes() {
    du --summarize --bytes "$image" | cut -f 1
}

image_config() {
    jq .Docker.config "$scratch/image.json"
}

# run_image COMMAND...: `buildah run` can neither make the root read-only nor mount on a VOLUME, so
# this applies the image's user, folder and variables itself. The command is process 1.
run_image() {
    local user folder variables
    read -r user folder variables < <(image_config | jq -r '[.User, .WorkingDir, .Env[]] | join(" ")')
    # shellcheck disable=SC2016,SC2086 # the inner shell expands them; $variables is a list
    isolated sh -ec '
        mount --bind -o ro "$1" "$1"
        mount --bind "$2" "$1/data"
        shift 2
        exec "$@"' sh "$image" "$volume" \
        env -i $variables PORT="$PORT" "$(command -v unshare)" \
        --root="$image" --wd="$folder" --setuid="${user%:*}" --setgid="${user#*:}" "$@"
}
