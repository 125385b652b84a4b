# shellcheck shell=bash disable=SC2154 # shares its variables with the container test
# Builds and runs with a Docker engine on this machine.

name=treasure-maze-test-$$
volume=$name

clean_up() {
    docker ps --quiet --filter "ancestor=$name" | xargs --no-run-if-empty docker rm --force
    docker volume rm --force "$name"
    docker image rm --force "$name"
}

build_image() {
    docker build --tag "$name" --file "$root/docker/Dockerfile" "$root"
}

image_bytes() {
    docker image inspect --format '{{.Size}}' "$name"
}

image_config() {
    docker image inspect --format '{{json .Config}}' "$name"
}

# run_image COMMAND...
run_image() {
    docker run --rm --network host --read-only --cap-drop ALL --env PORT \
        --volume "$volume:/data" --entrypoint "$1" "$name" "${@:2}"
}
