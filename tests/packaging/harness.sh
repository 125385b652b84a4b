# shellcheck shell=bash disable=SC2034 # sets variables for the tests
# Sourced by each test here. A test is a list of claims, and stops at the first that does not hold.
# shellcheck source=../../scripts/lib/common.sh
source "$(dirname "$0")/../../scripts/lib/common.sh"
shopt -s inherit_errexit
need_packages curl jq procps

scratch=$(mktemp -d)

# Kills a process that we started, with all that it started in turn.
kill_tree() {
    local child
    for child in $(pgrep --parent "$1"); do
        kill_tree "$child"
    done
    kill -KILL "$1" 2>/dev/null || true
}

# A test that leaves things outside $scratch defines this again.
clean_up() {
    :
}

finish() {
    local status=$? job
    for job in $(jobs -p); do
        kill_tree "$job"
    done
    wait 2>/dev/null
    clean_up >/dev/null || true
    if ((status != 0)); then
        tail -v -n 30 "$scratch"/*.log 2>/dev/null || true
        echo "FAILED: ${claim:-setting up}"
    fi
    rm -rf --one-file-system "$scratch"
}
trap finish EXIT

claim() {
    claim=$1
    echo "- $claim"
}

# expect_equal ACTUAL EXPECTED
expect_equal() {
    [[ $1 == "$2" ]] || die "expected '$2', got '$1'"
}

# expect_match ACTUAL REGEX
expect_match() {
    [[ $1 =~ $2 ]] || die "expected a match for '$2', got '$1'"
}

# expect_no_match ACTUAL REGEX
expect_no_match() {
    [[ ! $1 =~ $2 ]] || die "did not expect '${BASH_REMATCH[0]}' in '$1'"
}

# eventually COMMAND...: waits until the command succeeds, for up to $patience seconds.
eventually() {
    local deadline=$((SECONDS + ${patience:-60}))
    until "$@"; do
        ((SECONDS < deadline)) || die "gave up waiting for: $*"
        sleep 0.1
    done
}

free_port() {
    python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'
}

announced() {
    kill -0 "$server" 2>/dev/null || die "the server exited before it was ready"
    port=$(sed -n 's|^listening on http://.*:||p' "$scratch/server.log")
    [[ $port ]]
}

# start_server COMMAND...: runs whatever leads to a server, and sets $server, $port and $url.
start_server() {
    : >"$scratch/server.log"
    "$@" >>"$scratch/server.log" 2>&1 &
    server=$!
    eventually announced
    url=http://127.0.0.1:$port
}

# Signals the server itself, which is last in any chain of wrappers, and expects a clean exit.
stop_server() {
    local process=$server child
    while child=$(pgrep --newest --parent "$process"); do
        process=$child
    done
    kill -TERM "$process"
    wait "$server" || die "the server stopped with status $?"
}

# call PATH [CURL_OPTION]...
call() {
    curl --silent --show-error --fail-with-body --max-time 60 "$url$1" "${@:2}"
}

# Checks that the page is served, wins the original maze, and sets $game.
win_a_game() {
    expect_match "$(call /)" '<title>.*Treasure Maze'
    game=$(call /api/games -d maze=original | jq -r .id)
    call "/api/games/$game/act" -d actions=DDRRUURRRRRDDDLLLDDDRRRD -o /dev/null
    expect_game_won
}

expect_game_won() {
    expect_equal "$(call "/api/games/$game" | jq -c '[.status, .totalReward]')" '["win",0.08]'
}
